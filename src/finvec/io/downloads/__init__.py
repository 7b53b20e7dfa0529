"""Fetching files and Wikipedia dumps."""
