"""Moved to `drafts`."""

from finvec.io.drafts import files_in_the_way, staged

__all__ = ["files_in_the_way", "staged"]
