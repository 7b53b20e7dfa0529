"""Text as people type it: its Unicode form, and the encoding of a small file such as a test or a config."""

import re
import unicodedata
from pathlib import Path

from finvec.errors import FinvecError
from finvec.io.files import reading

LARGEST_FILE_MB = 100
_ENCODINGS = ["utf-8", "windows-1252"]
_UTF_16 = ["utf-16le", "utf-16be"]
_MISREAD_UTF_8 = re.compile("Ã[¤¶¥]")
"""UTF-8's ä, ö and å as Windows-1252 shows them."""
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
"""Soft hyphens, zero-width characters and direction marks, which a reader does not see."""


def normalize(text: str) -> str:
    """The text without invisible characters, and with each accented letter as one character."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def read_typed_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with `\\n` for every line end."""
    from bs4.dammit import UnicodeDammit  # here, because they are slow to import
    from xopen import xopen

    with reading(path), xopen(path, "rb", threads=0) as file:
        content = file.read((LARGEST_FILE_MB << 20) + 1)
    if len(content) > LARGEST_FILE_MB << 20:
        raise FinvecError(f"{path}: larger than the limit of {LARGEST_FILE_MB} MB for a typed file")
    if not content:
        return ""
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    is_mixed = decoded.original_encoding == "windows-1252" and _MISREAD_UTF_8.search(text)
    if decoded.original_encoding not in _ENCODINGS + _UTF_16 or is_mixed or "\0" in text:
        raise FinvecError(f"{path}: not text in one encoding (UTF-8, UTF-16 or Windows-1252). Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
