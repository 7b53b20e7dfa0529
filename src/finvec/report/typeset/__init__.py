"""Typeset tables and pages, with text escaped for each format."""
