"""What the steps are made of: lines, rays, basins, contours and the like."""
