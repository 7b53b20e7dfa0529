"""The templates of pages and tables. Whatever is put into one is escaped for its format."""

import re
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_REPORT = Path(__file__).parent.parent
_LOADER = FileSystemLoader([_REPORT / "page" / "assets", _REPORT / "typeset"])

_MARKDOWN_SYNTAX = re.compile(
    r"""
      [\\`*|<>&~$]
    | (?<!\w)_ | _(?!\w)    # an underscore inside a word is plain
    | \](?=\()              # the middle of a link
    """,
    re.VERBOSE,
)
_LATEX = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "±": r"$\pm$",
    "×": r"$\times$",
    "→": r"$\rightarrow$",
    "†": r"\dag{}",
    "–": "--",
    "\N{NO-BREAK SPACE}": "~",
    "\N{ZERO WIDTH SPACE}": r"\penalty5000{}",  # a break, but only where there is no better one
}
_PDFLATEX_HAS = "ÅÄÖÜÉŠŽŘåäöüõéèáíóúñçšžćčřů‘’“”…"


def _one_line(text: object) -> str:
    return re.sub(r"\s+", " ", str(text), flags=re.ASCII)


def escape_markdown(text: object) -> str:
    """Text that Markdown shows as it is."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", _one_line(text))


def latex_character(character: str) -> str:
    """A character as LaTeX writes it without packages. One that it has no glyph for is given by its number."""
    if character in _LATEX:
        return _LATEX[character]
    if " " <= character <= "~" or character in _PDFLATEX_HAS:
        return character
    return f"(U+{ord(character):04X})"


def escape_latex(text: object) -> str:
    """Text that LaTeX shows as it is."""
    return "".join(map(latex_character, _one_line(text)))


def _text_templates(escape: Callable[[object], str]) -> Environment:
    """These templates have `<< value >>`, `<% statement %>` and `<# comment #>`, which leaves braces to LaTeX."""
    return Environment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        keep_trailing_newline=True,
        loader=_LOADER,
        undefined=StrictUndefined,
        finalize=escape,
    )


PAGES = Environment(loader=_LOADER, autoescape=True, undefined=StrictUndefined)
PAGES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
MARKDOWN = _text_templates(escape_markdown)
LATEX = _text_templates(escape_latex)
