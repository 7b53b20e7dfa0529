"""A word's occurrences in text: its sentences, its senses and its drift."""
