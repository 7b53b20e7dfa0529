"""The commands `similar` and `analogy`, which show several models side by side."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from finvec.cli.models import MODEL_HELP, Encoding, Json, Models, Top, open_all
from finvec.cli.output import Csv, print_lookups, print_note, print_table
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


def _print_counts(vectors: Vectors, words: Sequence[str], prefix: str) -> None:
    lookups = [vectors.lookup(word, suggest=False) for word in words]
    counts = {found.word: found.count for found in lookups if found.count and not found.is_rare}
    if counts:
        print_note(f"{prefix}Occurrences: {', '.join(f'{word} {count}' for word, count in counts.items())}.")


def _ask_all(models: Mapping[str, Vectors], words: Sequence[str], ask: Callable[[Vectors], list[Neighbour]]) -> Answers:
    """Ask each model, and say what it made of `words`. It is an error only if no model can answer."""
    answers, refusals = {}, []
    for name, vectors in models.items():
        try:
            answers[name] = ask(vectors)
        except FinvecError as refusal:
            refusals.append(str(refusal))
        else:
            prefix = f"{name}: " if len(models) > 1 else ""
            print_lookups(vectors, words, prefix)
            _print_counts(vectors, words, prefix)
    if not answers:
        raise UnknownWordError("\n".join(dict.fromkeys(refusals)))
    for message in refusals:
        print_note(message)
    return answers


def _as_json(models: Mapping[str, Vectors], answers: Answers) -> dict[str, list[dict[str, object]]]:
    def entry(vectors: Vectors, found: Neighbour) -> dict[str, object]:
        cosine = {} if vectors.penalty is None else {"cosine": vectors.cosine(found)}
        return {"word": found.word, "score": found.score, **cosine, "count": found.count}

    return {name: [entry(models[name], found) for found in near] for name, near in answers.items()}


def _print_csv(models: Mapping[str, Vectors], answers_by_query: Mapping[str, Answers]) -> None:
    """A row for each neighbour, so that the columns are the same for any models and queries."""
    rows: list[list[object]] = [["query", "model", "rank", "word", "score", "cosine", "count"]]
    for query, answers in answers_by_query.items():
        for name, near in answers.items():
            for rank, found in enumerate(near, 1):
                rows.append([query, name, rank, found.word, found.score, models[name].cosine(found), found.count])
    print_table(rows, as_csv=True)


def _print_side_by_side(models: Mapping[str, Vectors], answers: Answers) -> None:
    """A score that is corrected for hubness is labelled so, and has the cosine beside it."""
    columns: list[list[object]] = []
    for name, near in answers.items():
        vectors = models[name]
        columns.append([name if len(models) > 1 else "word", *(found.word for found in near)])
        if vectors.penalty is not None:
            columns.append(["corrected", *(found.score for found in near)])
        columns.append(["cosine", *map(vectors.cosine, near)])
        if vectors.counts is not None:
            columns.append(["count", *(found.count for found in near)])
    print_table(zip_longest(*columns))


def _check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise FinvecError("choose either --json or --csv")


def similar(
    arguments: Annotated[
        list[str], Argument(metavar="MODEL... WORD...", help=MODEL_HELP + " Several are shown side by side.")
    ],
    top: Top = 10,
    together: Annotated[bool, Option("--together", help="One list, for the words as a group.")] = False,
    as_json: Json = False,
    as_csv: Csv = False,
    encoding: Encoding = None,
) -> None:
    """List the nearest words of each word, or of a group of words."""
    from finvec.vectors.model import Vectors

    _check_one_format(as_json, as_csv)
    paths, words = _models_and_words(arguments)
    models = open_all(paths, encoding)
    queries = {" + ".join(words): words} if together else {word: [word] for word in words}
    answers, unknown = {}, []
    for query, group in queries.items():
        try:
            answers[query] = _ask_all(models, group, partial(Vectors.similar, word=group, top=top, warn=False))
        except UnknownWordError as error:
            unknown.append(str(error))
            continue
        if not as_json and not as_csv:
            if len(queries) > 1:
                print(f"{query}:")
            _print_side_by_side(models, answers[query])
            print(end="\n" if len(queries) > 1 else "", flush=True)
    if answers and as_csv:
        _print_csv(models, answers)
    if answers and as_json:
        by_query = {query: _as_json(models, answers[query]) for query in answers}
        print(json.dumps(by_query if len(queries) > 1 else by_query[query], ensure_ascii=False))
    if unknown:
        raise UnknownWordError("\n".join(unknown))


def analogy(
    models: Models,
    expression: str,
    top: Top = 10,
    as_json: Json = False,
    as_csv: Csv = False,
    encoding: Encoding = None,
) -> None:
    """Answer a sum such as "helsinki + japani - suomi"."""
    _check_one_format(as_json, as_csv)
    words = [term.word for term in parse_sum(expression)]
    opened = open_all(models, encoding)
    answers = _ask_all(opened, words, lambda vectors: vectors.analogy(expression, top, warn=False))
    if as_json:
        print(json.dumps(_as_json(opened, answers), ensure_ascii=False))
    elif as_csv:
        _print_csv(opened, {expression: answers})
    else:
        _print_side_by_side(opened, answers)
