"""The keys of a config: a module for each section."""
