"""Naming and grouping faces."""
