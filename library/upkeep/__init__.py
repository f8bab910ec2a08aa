"""Opening, auditing, backing up and moving a library."""
