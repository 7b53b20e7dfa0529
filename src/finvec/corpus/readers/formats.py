"""Tell a file's format from its first lines and its name, or say what it is if finvec does not read it.

Plain text is what remains when nothing shows a structure, so that markup and keys never become words.
"""

import codecs
import csv
import re

from finvec.config.schema.reading import Format, Reading
from finvec.corpus.readers import vrt
from finvec.corpus.readers.tables import starts_with_header
from finvec.corpus.readers.text import ATTRIBUTE_MARK
from finvec.errors import FinvecError
from finvec.io.archives import Archive
from finvec.io.streams import Source

HEAD_BYTES = 1 << 15
"""How much of a file is looked at. A single tag of VRT can be thousands of bytes."""
STRAY_ZEROS = 3
"""More zero bytes than this in the head do not occur in text."""
FEWEST_ROWS = 3
"""Fewer lines than this with the same number of cells do not make a table."""

_AS_TEXT = "Save it as plain text."
_AS_CSV = "Save it as CSV."
_AS_PARQUET = "Save it as Parquet or CSV: a Hugging Face data set has `to_parquet`."
_UNPACK = "Unpack it, and give the folder."
_LEAVE_OUT = "Leave it out of the corpus, with a glob such as `*.txt`."
_BY_FIRST_BYTES = {
    b"%PDF-": f"a PDF file. {_AS_TEXT}",
    b"%!PS": f"a PostScript file. {_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file (.xls or .doc). Save it as CSV or plain text.",
    b"ARROW1": f"an Arrow table. {_AS_PARQUET}",
    b"\xff\xff\xff\xff": f"an Arrow stream. {_AS_PARQUET}",
    b"SQLite format 3": f"an SQLite database. {_AS_CSV}",
    b"$FL2": f"an SPSS file. {_AS_CSV}",
    b"7z\xbc\xaf": f"a 7-Zip archive. {_UNPACK}",
    b"Rar!\x1a": f"a RAR archive. {_UNPACK}",
    b"\x89PNG": f"a PNG image. {_LEAVE_OUT}",
    b"\xff\xd8\xff": f"a JPEG image. {_LEAVE_OUT}",
    b"\x93NUMPY": f"a NumPy array. {_LEAVE_OUT}",
}
_ZIPPED_DOCUMENTS = {
    ".xlsx": f"an Excel workbook. {_AS_CSV}",
    ".xlsm": f"an Excel workbook. {_AS_CSV}",
    ".ods": f"an OpenDocument spreadsheet. {_AS_CSV}",
    ".docx": f"a Word document. {_AS_TEXT}",
    ".odt": f"an OpenDocument text. {_AS_TEXT}",
    ".pptx": f"a PowerPoint presentation. {_AS_TEXT}",
    ".epub": f"an EPUB book. {_AS_TEXT}",
}
_BY_FIRST_LINES = {
    "subtitles with time codes": re.compile(
        r"""
          WEBVTT | \[Script\ Info\]
        | (\d+ \s+)? [\d:,.]+ \s* -->        # SubRip
        | [\d:]+ \.\d{3} , [\d:]+ \.\d{3}    # YouTube
        | \{\d+\}\{\d*\}                     # MicroDVD
        """,
        re.VERBOSE,
    ),
    "a web archive (WARC or WET)": re.compile(r"WARC/\d"),
    "LaTeX source": re.compile(r"(%.*\n+)*\\documentclass"),
    "e-mail with its headers": re.compile(r"(From .*\n)?(Return-Path|Received|Delivered-To|MIME-Version|Message-ID): "),
    "a file of word vectors": re.compile(r"(\d+ \d+ *\n)?\S+( -?\d+\.\d+(e[-+]?\d+)?){2,} *\n"),
    "Python's printed dictionaries, which are not JSON": re.compile(r"\[?\{'[^'\n]*': "),
    "an SQL dump": re.compile(r"-- (MySQL|MariaDB|PostgreSQL database) dump|(CREATE TABLE|INSERT INTO) "),
    "fastText's labelled lines": re.compile(r"__label__"),
    "a Git LFS pointer, which stands in for the real file": re.compile(r"version https://git-lfs"),
}
_BY_SUFFIX: dict[str, Format] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".conllu": "conllu",
    ".conllup": "conllu",
    ".conllx": "conllu",
    ".conll": "conllu",
    ".vrt": "vrt",
    ".vert": "vrt",
}

_RTF = re.compile(rb"(\xef\xbb\xbf)?\s*\{\\rtf")
_UTF8_LETTER = re.compile(rb"^\xef\xbb\xbf|[a-z]\xc3[\xa0-\xbf]")  # a byte order mark, or ä, ö or é in a word
_ROOT = re.compile(
    r"""
    (?: <\?xml .*? \?> \s* )?
    (?> <!-- .*? --> \s* )*
    < (?: !DOCTYPE \s+ )? (?P<name> [^\W\d] [\w:.-]* ) (?= [\s/>] )
    (?P<attribute> \s+ [\w:-]+ = )?
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_VRT_TAG = re.compile(r"<(sentence|s|text|doc|file)[ >](?!.* url=.* title=)")  # but not wikiextractor's <doc>
_BARE_HEADER = re.compile(
    r"""
    (?: "? \w* "? ) (?P<separator> [,;|] )  # as in id,date,body; pandas leaves the first name out
    "? \w+ (?: [ .-] \w+ )? "?
    (?: (?P=separator) "? \w+ (?: [ .-] \w+ )? "? )*
    """,
    re.VERBOSE,
)
_TAGGED_TOKEN = re.compile(r"\S+( \S+)* (O|[BI]-[A-Z]+)")  # as in `Turku B-LOC`
_NUMBERED_TOKEN = re.compile(r"\d+(\t[^\t ]+){5,}")
_JSON = re.compile(
    r"""
      (?: \[ \s* )? \{ \s* "[^"\n]*" \s* :                          # an object's first key, perhaps in an array
    | \[ \s* "(?: \\. | [^"\\\n] )*+" \s* (?: , \s* " | \] \s* $ )  # an array's first string, then another or its end
    """,
    re.VERBOSE,
)
_CONLL = re.compile(
    r"""
    (?: \# .* \n+ )*                              # comments, and then the first token:
    \d+ (?: -\d+ )? (?: \t [^\t\n]+ ){5}          # its number, form, lemma, two word classes and features,
    \t (?: \d+ | _ ) (?: \t [^\t\n]+ ){3} \s*? $  # the number of its head, and three more columns
    """,
    re.VERBOSE | re.MULTILINE,
)


def format_of(source: Source, reading: Reading) -> Format | Archive:
    """The format in which `source` is read."""
    with source.open() as file:
        first_bytes = file.read(HEAD_BYTES)
    is_zip = first_bytes.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    if is_zip and source.suffix in _ZIPPED_DOCUMENTS:
        raise FinvecError(f"{source}: finvec reads no corpus from {_ZIPPED_DOCUMENTS[source.suffix]}")
    if is_zip:
        return "zip"
    if first_bytes.startswith((b"ustar\0", b"ustar  \0"), 257):  # where a tar header has its mark
        return "tar"
    if first_bytes.startswith(b"PAR1") or source.suffix == ".parquet":
        return "parquet"
    for start, description in _BY_FIRST_BYTES.items():
        if first_bytes.startswith(start):
            raise FinvecError(f"{source}: finvec reads no corpus from {description}")
    if _RTF.match(first_bytes):
        raise FinvecError(f"{source}: finvec reads no corpus from an RTF document. {_AS_TEXT}")
    head = _decode(source, first_bytes, reading.encoding)
    return reading.format or _format_of_text(source, head, reading)


def _decode(source: Source, first_bytes: bytes, encoding: str) -> str:
    """The start of a file as text, without leading space, and without a last line that has been cut."""
    if not encoding.startswith(("utf-16", "utf-32")) and first_bytes.count(0) > STRAY_ZEROS:
        raise source.wrong_encoding(encoding, "it is full of zero bytes, so it is UTF-16 or no text at all")
    # Any bytes pass as Latin-1, so a folder's UTF-8 files would be garbled with no error.
    if not encoding.startswith("utf") and _UTF8_LETTER.search(first_bytes):
        raise FinvecError(
            f"{source}: the text is UTF-8, but `encoding` is {encoding}. "
            "Make a corpus of the files in each encoding, and `combine` them."
        )
    with source.decoding(encoding):
        head = codecs.getincrementaldecoder(encoding)().decode(first_bytes)
    head = head.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff \t\n")
    if len(first_bytes) == HEAD_BYTES and "\n" in head:
        return head[: head.rindex("\n") + 1]
    return head


def _format_of_text(source: Source, head: str, reading: Reading) -> Format:
    root = _ROOT.match(head)
    root_name = root["name"].lower() if root else None
    if root_name in ("html", "head", "body"):
        raise FinvecError(f"{source}: an HTML page, not a corpus. It may be a server's error page: download it again.")
    if root_name == "mediawiki":
        return "mediawiki"
    if source.suffix in (".zip", ".tar", ".tgz"):
        raise FinvecError(f"{source}: not the archive that its name says. It may be damaged: download it again.")
    if head.startswith("<") and vrt.HEADER.search(head):
        return "vrt"
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if reading.tokenized and root_name in ("s", "unk"):  # marks that language models take as tokens
        return "text"
    return _tagged_format(source, head, root) or _untagged_format(source, head, reading)


def _lines(head: str) -> list[str]:
    return [line.strip() for line in head.split("\n") if line.strip()]


def _tagged_format(source: Source, head: str, root: re.Match[str] | None) -> Format | None:
    """The format of a file that starts with the tag `root`, or None if the file is not made of tags."""
    if root and _has_a_token_a_line(_lines(head)):
        return "vrt"
    if head.startswith("<doc id="):
        return "wikiextractor"
    if source.suffix == ".xml" or head.startswith("<?xml"):
        found = f"its root is <{root['name']}>" if root else "it holds no XML"
        raise FinvecError(f"{source}: not a MediaWiki XML export ({found if head else 'it is empty'})")
    if root and (root["attribute"] or f"</{root['name']}>" in head or source.suffix in (".html", ".htm")):
        raise _not_prose(source, f"XML or HTML (it starts with <{root['name']}>)")
    return None


def _untagged_format(source: Source, head: str, reading: Reading) -> Format:
    lines = _lines(head)
    if _JSON.match(head):
        return "jsonl"
    if _CONLL.match(head) or head.startswith(("# global.columns", "-DOCSTART-")):
        return "conllu"
    if head.startswith(ATTRIBUTE_MARK):
        return "text"
    if any(starts_with_header(lines, field) or field in reading.columns for field in reading.field):
        return "csv"
    if reading.columns and _is_in_columns(lines):
        return "conllu"
    for description, pattern in _BY_FIRST_LINES.items():
        if pattern.match(head):
            raise _not_prose(source, description)
    if _has_annotated_tokens(lines):
        raise FinvecError(
            f"{source}: not plain text, but a token a line with its annotations; it starts {lines[0][:100]!r}. "
            "Name the columns with `columns`, as in [word, tag]."
        )
    if _is_table(lines):
        raise FinvecError(
            f"{source}: a table with no column '{reading.field[0]}'; it starts {lines[0][:100]!r}. Name the "
            "text's column with `field`, or all columns with `columns`. `format: text` reads every cell as prose."
        )
    return "text"


def _not_prose(source: Source, description: str) -> FinvecError:
    return FinvecError(
        f"{source}: not plain text, but {description}. Convert it or leave it out. "
        "`format: text` reads all of it but HTML's tags as prose."
    )


def _has_a_token_a_line(lines: list[str]) -> bool:
    """Whether the lines between tags are VRT's tokens, with tabs or of one word, and not paragraphs."""
    tokens = [line for line in lines if not vrt.TAG.fullmatch(line)]
    if not tokens or any(line.startswith("<") and "</" in line and "\t" not in line for line in tokens):
        return False
    if all("\t" in line for line in tokens):
        return True
    return any(map(_VRT_TAG.match, lines)) and not any(" " in line for line in tokens)


def _is_in_columns(lines: list[str]) -> bool:
    """Whether the lines have tabs, or all the same number of words, as prose does not."""
    rows = [line for line in lines if not line.startswith("#")]
    return all("\t" in row for row in rows) or len({len(row.split()) for row in rows}) == 1


def _has_annotated_tokens(lines: list[str]) -> bool:
    """Whether the lines are those of a CoNLL format other than CoNLL-U."""
    rows = [line for line in lines if not line.startswith("#")]
    return len(rows) > 1 and (all(map(_TAGGED_TOKEN.fullmatch, rows)) or all(map(_NUMBERED_TOKEN.fullmatch, rows)))


def _is_table(lines: list[str]) -> bool:
    """Whether every line fills a header of several names, or has the same number of cells and words in several.

    Numbered sentences, as in the Leipzig corpora, are thus no table. Without a header, only tabs count as separators.
    """
    header = _BARE_HEADER.fullmatch(lines[0]) if lines else None
    if header:
        rows = list(csv.reader(lines, delimiter=header["separator"]))
        width = len(rows[0])
        if width > 2:  # an unquoted text in the last column may hold the separator
            return len(rows) >= FEWEST_ROWS and all(len(row) >= width for row in rows[:-1])
    else:
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
    if len(rows) < FEWEST_ROWS or len({len(row) for row in rows}) > 1:
        return False
    columns_with_words = [column for column in zip(*rows) if any(map(str.isalpha, "".join(column[1:])))]
    return len(columns_with_words) > 1
