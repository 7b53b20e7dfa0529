"""The templates of pages and tables. Whatever is put into one is escaped for its format."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from finvec.report.typeset.fitting import unbroken_parts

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
    "–": "--",
    "—": "---",
    "\N{NO-BREAK SPACE}": "~",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
    "\N{NON-BREAKING HYPHEN}": "-",
    "\N{ZERO WIDTH SPACE}": r"\penalty5000{}",  # a break, but only where there is no better one
}


def _commands(template: str, names: str) -> dict[str, str]:
    """`names` has each character followed by the name of its command, as in "§S ¶P"."""
    return {pair[0]: template.replace("NAME", pair[1:]) for pair in names.split()}


_LATEX |= _commands(r"\NAME{}", "§S ¶P †dag ‡ddag £pounds €texteuro ©copyright ßss øo ØO æae ÆAE œoe ŒOE łl ŁL ıi")
_LATEX |= _commands("$NAME$", r"°^\circ ²^2 ³^3 ½\frac12 ¼\frac14 ¾\frac34 −- ′'")
_LATEX |= _commands(r"$\NAME$", "±pm ×times ÷div →rightarrow ←leftarrow ≤le ≥ge ≠ne ≈approx ·cdot •bullet µmu ∞infty")
_LATEX |= _commands(
    r"$\NAME$",
    "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau "
    "φphi χchi ψpsi ωomega ΔDelta ΣSigma ΩOmega",
)
_LATEX |= _commands(  # Sámi and Icelandic letters and some quotation marks, which the default font encoding lacks
    r"{\fontencoding{T1}\selectfont\NAME}",
    "đdj ĐDJ ŋng ŊNG ðdh ÐDH þth ÞTH «guillemotleft »guillemotright „quotedblbase",
)
_LATEX_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc"))
"""The command for each combining accent."""
_PDFLATEX_HAS = "ÅÄÖÜÉŠŽåäöüõéšž‘’“”…"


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
    decomposed = unicodedata.normalize("NFD", character)
    letter, accent = decomposed[0], decomposed[1:]
    if letter.isascii() and letter.isalpha() and accent in _LATEX_ACCENTS:
        return f"\\{_LATEX_ACCENTS[accent]}{{{letter}}}"
    return f"(U+{ord(character):04X})"


def escape_latex(text: object) -> str:
    """Text that LaTeX shows as it is."""
    return "".join(map(latex_character, _one_line(text)))


def _text_templates(escape: Callable[[object], str]) -> Environment:
    """Templates with `<< value >>`, `<% statement %>` and `<# comment #>`, which leave braces to LaTeX."""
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
PAGES.filters["unbroken_parts"] = unbroken_parts
MARKDOWN = _text_templates(escape_markdown)
LATEX = _text_templates(escape_latex)
