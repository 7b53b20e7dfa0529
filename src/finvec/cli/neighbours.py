"""The commands `similar` and `analogy`, which show several models side by side."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from finvec.cli.models import MODEL_HELP, Encoding, Json, Models, Top, open_all
from finvec.cli.output import print_lookups, print_table
from finvec.config.sums import parse_sum
from finvec.errors import FinvecError, UnknownWordError
from finvec.io.filenames import CARD

if TYPE_CHECKING:
    from finvec.vectors.model import Neighbour, Vectors

VECTOR_FILE_ENDINGS = (".vec", ".bin", ".txt", ".gz", ".bz2", ".xz", ".zip")
Answers = dict[str, list["Neighbour"]]
"""Each model's list, by the model's name."""


def _names_a_model(argument: str) -> bool:
    """Whether an argument is a model, or is clearly meant for one, and so is no word."""
    if "/" in argument or os.sep in argument or argument.endswith(VECTOR_FILE_ENDINGS):
        return True
    return os.path.isfile(argument) or os.path.isfile(os.path.join(argument, CARD))


def _models_and_words(arguments: Sequence[str]) -> tuple[list[Path], list[str]]:
    """The first argument is always a model, and the last always a word."""
    if len(arguments) < 2:
        raise FinvecError("expected a model and a word, as in: finvec similar MODEL koira")
    models = 1
    while models < len(arguments) - 1 and _names_a_model(arguments[models]):
        models += 1
    return list(map(Path, arguments[:models])), list(dict.fromkeys(arguments[models:]))


def _ask_all(models: Mapping[str, Vectors], words: Sequence[str], ask: Callable[[Vectors], list[Neighbour]]) -> Answers:
    """Ask each model, and say what it made of `words`. It is an error only if no model can answer."""
    answers, refusals = {}, []
    for name, vectors in models.items():
        try:
            answers[name] = ask(vectors)
        except FinvecError as refusal:
            refusals.append(str(refusal))
        else:
            print_lookups(vectors, words, f"{name}: " if len(models) > 1 else "")
    if not answers:
        raise UnknownWordError("\n".join(dict.fromkeys(refusals)))
    for message in refusals:
        print(message, file=sys.stderr)
    return answers


def _as_json(models: Mapping[str, Vectors], answers: Answers) -> dict[str, list[dict[str, str | float]]]:
    def entry(vectors: Vectors, found: Neighbour) -> dict[str, str | float]:
        if vectors.penalty is None:
            return found._asdict()
        return found._asdict() | {"cosine": vectors.cosine(found)}

    return {name: [entry(models[name], found) for found in near] for name, near in answers.items()}


def _print_side_by_side(models: Mapping[str, Vectors], answers: Answers) -> None:
    """A score that is corrected for hubness is labelled so, and has the cosine beside it."""
    labelled = any(models[name].penalty is not None for name in answers)
    header: list[str] = []
    columns: list[Sequence[object]] = []
    for name, near in answers.items():
        header.append(name if len(models) > 1 else "word")
        columns.append([found.word for found in near])
        if models[name].penalty is not None:
            header.append("corrected")
            columns.append([found.score for found in near])
        header.append("cosine" if labelled else "")
        columns.append([models[name].cosine(found) for found in near])
    rows = [[column[at] if at < len(column) else "" for column in columns] for at in range(max(map(len, columns)))]
    print_table([header, *rows] if labelled or len(models) > 1 else rows)


def similar(
    arguments: Annotated[
        list[str], Argument(metavar="MODEL... WORD...", help=MODEL_HELP + " Several are shown side by side.")
    ],
    top: Top = 10,
    as_json: Json = False,
    encoding: Encoding = None,
) -> None:
    """List the nearest words of each word."""
    from finvec.vectors.model import Vectors

    paths, words = _models_and_words(arguments)
    models = open_all(paths, encoding)
    answers, unknown = {}, []
    for word in words:
        try:
            answers[word] = _ask_all(models, [word], partial(Vectors.similar, word=word, top=top))
        except UnknownWordError as error:
            unknown.append(str(error))
    if not as_json:
        for at, word in enumerate(answers):
            if len(words) > 1:
                print(f"\n{word}:" if at else f"{word}:")
            _print_side_by_side(models, answers[word])
    elif answers:
        by_word = {word: _as_json(models, answers[word]) for word in answers}
        print(json.dumps(by_word if len(words) > 1 else by_word[words[0]], ensure_ascii=False))
    if unknown:
        raise UnknownWordError("\n".join(unknown))


def analogy(models: Models, expression: str, top: Top = 10, as_json: Json = False, encoding: Encoding = None) -> None:
    """Answer a sum such as "helsinki + japani - suomi"."""
    words = [term.word for term in parse_sum(expression)]
    opened = open_all(models, encoding)
    answers = _ask_all(opened, words, lambda vectors: vectors.analogy(expression, top))
    if as_json:
        print(json.dumps(_as_json(opened, answers), ensure_ascii=False))
    else:
        _print_side_by_side(opened, answers)
