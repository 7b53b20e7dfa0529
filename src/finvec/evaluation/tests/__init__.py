"""From test files to items."""
