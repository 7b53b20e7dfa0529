"""The second pass: templates are replaced by the words that they show, if any."""

import re

import mwparserfromhell

from finvec.corpus.wikitext.gaps import GAP
from finvec.languages import Wording

_DEEPEST = 16
"""Templates inside templates. Anything deeper counts as unclosed."""
_LONGEST_PARSE = 20_000
_MOST_BRACKETS = 200
"""mwparserfromhell is slow on broken markup, so arguments past either limit are dropped unread."""
_LONGEST_GUESS = 300
"""Characters in the arguments of an unknown template that may be part of a sentence."""


def _balanced(depth: int) -> str:
    """A pattern for what stands between {{ and }}, with templates inside it to `depth` levels."""
    braces = [r"\{(?!\{)", r"\}(?!\})"]  # a single brace is text
    if depth:
        braces.append(r"\{\{\{ [^{}]*+ \}\}\}")
        braces.append(r"\{\{" + _balanced(depth - 1) + r"\}\}")
    return r"[^{}]*+ (?: (?:" + "|".join(braces) + r") [^{}]*+ )*+"


_TEMPLATE = re.compile(
    r"""
    \{\{ (?:
        \{ [^{}]*+ \}\}\}                                   # a parameter, {{{1}}}
      | \s*+ (?P<name> [^{}|:\n]*+ ) (?=\s*+[{}|:])         # a template's name,
        (?P<body> BALANCED ) \}\}                           #   and its arguments from the first | or :
      | [^\n]*                                              # unclosed, which costs the rest of the line
    )
    """.replace("BALANCED", _balanced(_DEEPEST)),
    re.VERBOSE,
)
_NESTED_SEPARATOR = re.compile(
    r"""
      \[\[ [^\[\]|=]*+ [|=\[]       # a link that holds |, = or another link
    | < [^<>|=]*+ [|=]              # a tag that holds | or =
    """,
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(r"\$(\$|\d|last|all|measure|\{[^}]+\})")
"""The placeholders in a template's wording, which languages/common.toml explains."""
_INSIDE_A_SENTENCE = re.compile(r"[\w,:\]'] |.[('’]")
"""The two characters before a template: a word and a space, or a bracket or an apostrophe."""
_SHORT_UNNAMED_ARGUMENTS = re.compile(rf"\|[^={{}}\n]{{0,{_LONGEST_GUESS}}}")


def _arguments(body: str) -> dict[str, str]:
    """A template's arguments by name or number. `body` starts at the separator after the template's name."""
    if not body:
        return {}
    if _NESTED_SEPARATOR.search(body):
        return _parsed_arguments(body[1:])
    unnamed, named = [], {}
    for argument in body[1:].split("|"):
        name, equals, value = argument.partition("=")
        if equals:
            named[name.strip().lower()] = value.strip()
        else:
            unnamed.append(argument)
    return {str(number): value for number, value in enumerate(unnamed, 1)} | named


def _parsed_arguments(text: str) -> dict[str, str]:
    """The arguments in `text`, where some | or = belongs to a link or a tag."""
    if len(text) > _LONGEST_PARSE or text.count("[[") + text.count("<") > _MOST_BRACKETS:
        return {}
    parsed = mwparserfromhell.parse("{{name|" + text + "}}", skip_style_tags=True)
    return {
        str(argument.name).strip().lower(): str(argument.value)
        for template in parsed.filter_templates(recursive=False)
        for argument in template.params
    }


def _is_part_of_a_sentence(template: re.Match[str]) -> bool:
    before = template.string[max(template.start() - 2, 0) : template.start()]
    return bool(_INSIDE_A_SENTENCE.fullmatch(before) and _SHORT_UNNAMED_ARGUMENTS.fullmatch(template["body"]))


class Templates:
    """Expands the templates that the language data lists, and drops the rest.

    On a wiki that has no data of its own, an unknown template inside a sentence is taken to show its unnamed arguments.
    """

    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def expand(self, text: str) -> str:
        """The text with no template left in it."""
        return _TEMPLATE.sub(self._replace, text)

    def _replace(self, template: re.Match[str]) -> str:
        shown = self._shown(template)
        if shown is None:
            return GAP
        arguments = _arguments(self.expand(template["body"].lstrip()))
        return _PLACEHOLDER.sub(lambda placeholder: self._fill(placeholder[1], arguments), shown)

    def _shown(self, template: re.Match[str]) -> str | None:
        """What the template shows, with placeholders for its arguments, or None if it shows no prose."""
        if not template["name"]:
            return None
        known = self._wording.templates
        name = template["name"].rstrip().lower().replace("_", " ")
        if name in known:
            return known[name]
        family = name[: name.find("-") + 1]  # "lang-" of "lang-sv"
        if family in known:
            return known[family]
        if not self._wording.has_own_data and _is_part_of_a_sentence(template):
            return "$all"
        return None

    def _fill(self, placeholder: str, arguments: dict[str, str]) -> str:
        """The text that one placeholder, given without its $, stands for."""
        unnamed = [value for name, value in arguments.items() if name.isdecimal()]
        if placeholder == "$":
            return "$"
        if placeholder == "measure":
            return self._measure([value.strip() for value in unnamed])
        values = arguments | {"all": " ".join(unnamed), "last": unnamed[-1] if unnamed else ""}
        for name in placeholder.strip("{}").split("|"):
            if name in values:
                return values[name]
        return GAP

    def _measure(self, arguments: list[str]) -> str:
        """The measure that a conversion starts from: `3|x|5|km|mi` keeps 3, x, 5 and km."""
        shown = []
        for amount, code in zip(arguments[::2], arguments[1::2]):
            if not amount or amount[0].isalpha():  # the unit to convert to
                break
            if code in self._wording.ranges:
                shown.append(amount + self._wording.ranges[code])
            else:
                shown.append(f"{amount} {self._wording.units.get(code, code)} ")
        return "".join(shown).rstrip() or GAP
