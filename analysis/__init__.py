"""Pictures in, facts out. Nothing here knows of Django or of a library; start at `analysis.steps.analyze`."""
