"""The background work that takes a photo from file to thumbnail, analysis and index."""
