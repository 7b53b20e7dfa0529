"""The results folder: its paths, the cache in `store/`, and which study uses what."""
