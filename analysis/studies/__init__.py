"""Learning from sets of photos: keywords, what separates two sets, styles and gaze."""
