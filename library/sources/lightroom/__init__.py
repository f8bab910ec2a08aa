"""Lightroom Classic catalogs."""
