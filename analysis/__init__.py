"""Pictures in, facts out. Nothing here knows of Django or of a library; start at `analysis.steps.analyze`."""

WORKING_SIZE = 640  # The longest side, in pixels, at which a picture is analysed.
