"""Keywords that learn, what separates two sets, style maps and gaze studies."""
