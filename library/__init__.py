"""The photo library: a Django project. docs/architecture.md has the map."""
