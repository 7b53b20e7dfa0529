"""The model that every trainer and file of vectors ends as: its look-up, queries, post-processing and files."""
