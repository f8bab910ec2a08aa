"""One query for the grid, smart collections and searches; the composition index; ranking."""
