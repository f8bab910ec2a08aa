"""Better frames for a picture: crops that fill a slot, and hints on location."""
