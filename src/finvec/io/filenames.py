"""The files by which a model folder is known. They stand apart so that looking for one imports nothing."""

CARD = "model.json"
WORDS = "words.txt"
"""Corpus folders have one too."""
TEST_WORDS = "words.json"
"""Beside a test's `test.json`: every word that the test asks about."""
