"""A module for each study's pages."""
