"""Translate the notes that the readers of corpora and tests write in English."""

from finvec.io.notes import translate

__all__ = ["translate"]
