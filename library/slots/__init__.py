"""Finding crops that fit a hole in a page."""
