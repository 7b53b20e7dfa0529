"""Select documents by their attributes."""

import unicodedata
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

# YAML reads all of these as truth values, so the config cannot tell them apart.
_TRUTH_VALUES = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}


def _spellings(value: object) -> list[str]:
    """The texts by which an attribute can be asked for. A list, or VRT's set `|a|b|`, has those of its members."""
    if isinstance(value, list):
        return [spelling for member in value for spelling in _spellings(member)]
    if value is None:
        return ["null"]
    if isinstance(value, float) and value.is_integer():  # a column with gaps has its years as 2016.0
        return [str(value), str(int(value))]
    text = unicodedata.normalize("NFC", str(value).strip())
    if text.startswith("|") and text.endswith("|"):
        return [text, *text.strip("|").split("|")]
    return [text]


def _is_match(text: str, pattern: str) -> bool:
    truth = _TRUTH_VALUES.get(pattern.lower())
    if truth:
        return _TRUTH_VALUES.get(text.lower()) == truth
    return text == pattern or fnmatchcase(text, pattern)


class WhereFilter:
    """The `where` of a corpus: a document is kept if each named attribute matches one of its values."""

    def __init__(self, where: Mapping[str, Sequence[str]]) -> None:
        self.patterns = {
            key.strip().lower(): [unicodedata.normalize("NFC", pattern) for pattern in patterns]
            for key, patterns in where.items()
        }

    def keeps(self, attributes: Mapping[str, object]) -> bool:
        """Whether a document with these attributes, whose keys are in lower case, is selected."""
        for key, patterns in self.patterns.items():
            spellings = _spellings(attributes[key]) if key in attributes else []
            if not any(_is_match(text, pattern) for text in spellings for pattern in patterns):
                return False
        return True
