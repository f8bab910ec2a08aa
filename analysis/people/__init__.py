"""Telling faces apart."""
