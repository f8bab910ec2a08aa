"""Hints on location, from a test shot toward an exemplar."""
