"""What the library is doing, and what it could not do."""
