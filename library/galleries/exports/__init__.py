"""A gallery as files to pass on: a static site, a zip, or a PDF."""
