"""Turn text that has been through a web page or a wrong encoding back into the words that were written.

Each step first looks for a character that its fault must have, so that clean text costs next to nothing.
"""

import html
import re
from collections import Counter

_ENTITY = re.compile(r"&(?:amp;)*(?P<name>[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_FOR_FTFY = re.compile("[ÂÃÅÐÑâð√├\x1b\x80-\x9f\ufb00-\ufb06]")
"""How UTF-8's letters and punctuation start when they are read in an old encoding; colour codes; ligatures."""
_MARKUP = re.compile(
    r"""
    < (?: !-- (?: [^<-]++ | -(?!->) | <(?!!--) )*+ --                                    # a comment,
        | (?P<code> script | style ) \b [^<>]*+ > (?: [^<]++ | <(?!/?(?P=code)) )*+ </(?P=code)  # code with its tags,
        | (?: !doctype | \?xml ) \s [^<>]*+                                             # a declaration,
        | /? (?P<name> [a-z] [a-z\d]*+ (?: [:-] [a-z]++ )*+ )                           # or a tag,
          (?P<attributes> (?: \s++ [\w:-]++ )*? \s*+ = (?: "[^"<]*+" | [^<>] )*+ )?     # but not x<b and b>c
          \s*+ /?
    ) >
    """,
    re.VERBOSE | re.IGNORECASE,
)
_END_TAG = re.compile(r"</([\w:-]++)")
_INLINE_TAGS = frozenset(
    "a abbr b big cite code del em font i ins mark nobr q s small span strike strong sub sup tt u wbr".split()
)
_BLOCK_TAGS = frozenset(
    """article blockquote body br center dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 head header hr html li
    ol p pre section table tbody td th thead title tr ul""".split()
)
_ADDRESS = re.compile(
    r"""
      \b (?: (?: https? | ftp ) :\ ?// | www\.(?=\w) ) [^\s<>"\[\]]*+
    | (?<! [\w.+-] ) [\w.+-]++ @ [\w-]++ (?: \. [\w-]++ )++                              # an e-mail address
    | (?<! [\w.-] ) (?: [\w-]++ \. )++ (?: fi | com | org | net | eu | se | be | ly | co ) / [^\s<>"]++  # yle.fi/a/3-1
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DOMAIN_AND_PATH = re.compile(r"\.[a-z]{2,3}/")
_ADDRESS_SIGNS = ("//", "www.", "WWW.", "Www.", "@")
_AFTER_ADDRESS = ".,;:!?)]”’»"
"""Punctuation that belongs to the sentence around an address."""


def _unescape(text: str, counts: Counter[str]) -> str:
    """The text with each whole entity as its character, also one that was escaped twice: `&amp;auml;` is ä."""

    def character(match: re.Match[str]) -> str:
        found = html.unescape(f"&{match['name']};")
        if found.endswith(";") and found != ";":  # no entity, although it may start as one does: `&copyright;`
            return match[0]
        counts["HTML entities"] += 1
        return found

    return _ENTITY.sub(character, text)


def _fix_characters(line: str, counts: Counter[str]) -> str:
    """The line with `pÃ¤ivÃ¤` as päivä, and the ligature of `ﬁlosoﬁa` as two letters."""
    if not _FOR_FTFY.search(line):
        return line
    from ftfy import TextFixerConfig, fix_and_explain

    config = TextFixerConfig(  # without the repairs that would change text which is right
        unescape_html=False,
        fix_character_width=False,
        uncurl_quotes=False,
        fix_line_breaks=False,
        remove_control_chars=False,
        normalization=None,
    )
    fixed, steps = fix_and_explain(line, config)
    if any(step.action == "decode" or "utf8" in step.parameter for step in steps or []):
        counts["wrongly decoded lines"] += 1
    if ("apply", "fix_latin_ligatures") in (steps or []):
        counts["lines with ligatures"] += 1
    return fixed


def _drop_tags(text: str, counts: Counter[str]) -> str:
    """The text without HTML's tags. A word in angle brackets that is never closed, such as `<unk>`, stays."""
    closed = set(_END_TAG.findall(text))

    def shown(tag: re.Match[str]) -> str:
        name = (tag["name"] or "").lower()
        is_known = name in _INLINE_TAGS or name in _BLOCK_TAGS
        if name and not (is_known or tag["attributes"] or tag["name"] in closed or tag[0].endswith("/>")):
            return tag[0]
        counts["HTML tags"] += 1
        if name in _BLOCK_TAGS:
            return "\n"
        return "" if name in _INLINE_TAGS else " "

    return _MARKUP.sub(shown, text)


def _drop_addresses(line: str, counts: Counter[str]) -> str:
    if not _may_have_address(line):
        return line
    line, dropped = _ADDRESS.subn(lambda address: address[0][len(address[0].rstrip(_AFTER_ADDRESS)) :], line)
    counts["web and e-mail addresses"] += dropped
    return line


def _may_have_address(text: str) -> bool:
    return any(map(text.__contains__, _ADDRESS_SIGNS)) or ("/" in text and bool(_DOMAIN_AND_PATH.search(text)))


def mend(text: str, counts: Counter[str]) -> str:
    """The text without entities, wrongly decoded letters, ligatures, tags and addresses. `counts` counts each kind."""
    if "&" in text:
        text = _unescape(text, counts)
    if _FOR_FTFY.search(text):
        text = "\n".join(_fix_characters(line, counts) for line in text.split("\n"))
    if "<" in text and (bare := _drop_tags(text, counts)) != text:
        text = "\n".join(filter(None, map(str.strip, bare.split("\n"))))
    if _may_have_address(text):
        text = "\n".join(_drop_addresses(line, counts) for line in text.split("\n"))
    return text
