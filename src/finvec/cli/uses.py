"""The command `uses`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, style

from finvec import load
from finvec.cli.models import Cache, Columns, Encoding, Fields, Format, Model, TextEncoding, Wrapped
from finvec.cli.output import Csv, print_frame, print_note
from finvec.errors import FinvecError
from finvec.parallel import usual_workers

if TYPE_CHECKING:
    from finvec.usage.uses import Example

NEAREST = 10
MOST_ATTRIBUTES, LONGEST_ATTRIBUTE = 4, 60
"""What is shown under a sentence. The CSV has every attribute whole."""


def _printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def _print_examples(examples: Sequence[Example]) -> None:
    for example in examples:
        form = f"[{_printable(example.form)}]"
        marked = style(form, bold=True) if sys.stdout.isatty() else form
        print(f"   {_printable(example.before)}{marked}{_printable(example.after)}")
        filled = [(name, str(value)) for name, value in example.document.items() if value not in (None, "")]
        dates_first = sorted(filled, key=lambda attribute: "date" not in attribute[0].lower())
        shown = [
            f"{name}: {value if len(value) <= LONGEST_ATTRIBUTE else value[:LONGEST_ATTRIBUTE] + '…'}"
            for name, value in dates_first[:MOST_ATTRIBUTES]
        ]
        print(f"      {_printable('; '.join(shown))}")


def uses(
    model: Model,
    collection: Annotated[list[str], Argument(help="Files of any corpus format, folders or globs.")],
    word: Annotated[str, Argument(help="A word in any of its forms.")],
    near: Annotated[str | None, Option(help="Show the sentences in which the word is most like this one.")] = None,
    top: Annotated[
        int | None, Option(min=1, help="Sentences to show. Unless set, 3 a group, 10 with --near, and all in CSV.")
    ] = None,
    as_csv: Csv = False,
    field: Fields = None,
    format: Format = None,
    columns: Columns = "",
    encoding: TextEncoding = "utf-8",
    wrapped: Wrapped = None,
    model_encoding: Encoding = None,
    cache: Cache = True,
) -> None:
    """Show a word's sentences in a collection, grouped by sense."""
    from finvec.usage.senses import FEWEST_GROUPED
    from finvec.usage.uses import CAVEAT, EXAMPLES, find_uses, open_concordance

    if as_csv and top and not near:
        raise FinvecError("--top with --csv needs --near, which ranks the sentences. Leave --top out to get them all.")
    vectors = load(model, encoding=model_encoding)
    reading: dict[str, Any] = {"format": format, "columns": columns, "encoding": encoding, "wrapped": wrapped}
    reading["field"] = field or "text"
    found = find_uses(vectors, open_concordance(vectors, collection, cache, usual_workers(), **reading), word, near)
    if as_csv:
        print_frame(found.frame()[:top], as_csv)
        print_note(CAVEAT)
        return

    occurrences = f"{found.word}: {found.count:,} {'use' if found.count == 1 else 'uses'}"
    if near:
        print(f"{occurrences}. Those most like {near}:\n")
        _print_examples(found.nearest(top or NEAREST))
        return
    if len(found.senses) > 1:
        print(f"{occurrences} in {len(found.senses)} groups.")
    else:
        print(f"{occurrences}, {'too few to group' if found.count < FEWEST_GROUPED else 'with no clear groups'}.")
    for sense in found.senses:
        print(f"\n{sense.number}. {', '.join(sense.words)}  ({sense.share:.0%}, {sense.count:,} of {found.count:,})")
        _print_examples(found.typical(sense.number, top or EXAMPLES))
    print(f"\n{CAVEAT}")
