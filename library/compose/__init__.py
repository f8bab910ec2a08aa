"""Composition search as pages and API: by example, by sketch, and the map of the library."""
