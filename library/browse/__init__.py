"""The Library module: grid, loupe, culling, organising and export."""
