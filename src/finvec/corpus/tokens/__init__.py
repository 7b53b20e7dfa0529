"""From documents to words and training text."""
