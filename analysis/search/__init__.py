"""Signatures, and ranking them by an example or a sketch."""
