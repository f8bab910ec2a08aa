"""Flickr: its API, and the export that it gives every account."""
