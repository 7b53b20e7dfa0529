"""Published things: the tests and reference vectors that a name is enough for, and works to cite."""

from pathlib import Path
from typing import NamedTuple

import yaml


class Work(NamedTuple):
    """A publication that the report's methods can cite."""

    authors: list[str]
    """The surnames. Of more than two, the first three are enough."""
    year: int
    entry: str
    """The work's line in the list of references."""


class KnownTest(NamedTuple):
    credit: str
    folder: str
    files: dict[str, str]
    """The sha256 of each file in the folder."""
    task: str | None = None
    """Given where the files' columns cannot show it."""
    note: str = ""
    """What a reader of its scores should know."""


KNOWN_TESTS = {
    name: KnownTest(**entry)
    for name, entry in yaml.safe_load(Path(__file__).with_name("known_tests.yaml").read_bytes()).items()
}

# The thesis does not name the files that it scored; `facebook` and `turku` are the likeliest.
KNOWN_REFERENCES = {
    "facebook": "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.fi.300.bin.gz",
    "facebook-wiki": "https://dl.fbaipublicfiles.com/fasttext/vectors-wiki/wiki.fi.vec",
    "turku": "http://dl.turkunlp.org/finnish-embeddings/finnish_4B_parsebank_skgram.bin",
}
