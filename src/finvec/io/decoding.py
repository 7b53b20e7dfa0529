"""The text of a small file that someone typed or saved from Excel: a test, a word list or a config."""

import re
from pathlib import Path

from bs4.dammit import UnicodeDammit
from xopen import xopen

from finvec.errors import FinvecError
from finvec.io.files import reading

LARGEST_FILE_MB = 100
_ENCODINGS = ["utf-8", "windows-1252"]
_UTF_16 = ["utf-16le", "utf-16be"]
_MISREAD_UTF_8 = re.compile("Ã[¤¶¥]")
"""UTF-8's ä, ö and å as Windows-1252 shows them."""


def read_typed_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with `\\n` for every line end."""
    with reading(path), xopen(path, "rb", threads=0) as file:
        content = file.read((LARGEST_FILE_MB << 20) + 1)
    if len(content) > LARGEST_FILE_MB << 20:
        raise FinvecError(f"{path}: larger than the limit of {LARGEST_FILE_MB} MB for a typed file")
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    is_mixed = decoded.original_encoding == "windows-1252" and _MISREAD_UTF_8.search(text)
    if decoded.original_encoding not in _ENCODINGS + _UTF_16 or is_mixed or "\0" in text:
        raise FinvecError(f"{path}: not text in one encoding (UTF-8, UTF-16 or Windows-1252). Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
