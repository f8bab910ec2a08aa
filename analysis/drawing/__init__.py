"""Findings as overlays."""
