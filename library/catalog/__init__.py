"""What we know: photos, files, marks, keywords, collections, stored analysis, faces and names; renditions."""
