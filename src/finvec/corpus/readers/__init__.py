"""A reader for each corpus format. `formats` tells which one a file needs."""
