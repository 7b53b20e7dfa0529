"""Commands that use trained models."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from finvec import load
from finvec.cli.output import print_table
from finvec.cli.stages import WORKERS
from finvec.errors import FinvecError, UnknownWordError

if TYPE_CHECKING:
    from finvec.vectors.model import Neighbour, Vectors

MODEL_HELP = "A model folder, or a word2vec or fastText file."
Model = Annotated[Path, Argument(help=MODEL_HELP)]
Models = Annotated[list[Path], Argument(help=MODEL_HELP + " Several are shown side by side.")]
Top = Annotated[int, Option(min=1, help="How many to list.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def _open_all(paths: Sequence[Path]) -> dict[str, Vectors]:
    """By the shortest names that tell them apart."""
    parts = [path.resolve().parts for path in dict.fromkeys(paths)]
    depth = next((depth for depth in (1, 2) if len({part[-depth:] for part in parts}) == len(parts)), 0)
    return {str(Path(*part[-depth:])): load(path) for part, path in zip(parts, dict.fromkeys(paths))}


def _side_by_side(paths: Sequence[Path], ask: Callable[[Vectors], list[Neighbour]], as_json: bool) -> None:
    lists, problems = {}, []
    for name, vectors in _open_all(paths).items():
        try:
            lists[name] = ask(vectors)
        except UnknownWordError as error:
            problems.append(str(error))
    if not lists:
        raise FinvecError("\n".join(problems))
    print(*problems, sep="\n", end="\n" * bool(problems), file=sys.stderr)
    if as_json:
        print(
            json.dumps({name: [found._asdict() for found in near] for name, near in lists.items()}, ensure_ascii=False)
        )
    else:
        header = [[cell for name in lists for cell in (name, "")]] * (len(paths) > 1)
        print_table(
            header
            + [[cell for found in row for cell in found] for row in zip_longest(*lists.values(), fillvalue=("", ""))]
        )


def similar(models: Models, word: str, top: Top = 10, as_json: Json = False) -> None:
    """List a word's nearest words."""
    _side_by_side(models, lambda vectors: vectors.similar(word, top), as_json)


def analogy(models: Models, expression: str, top: Top = 10, as_json: Json = False) -> None:
    """Answer a sum such as "helsinki + japani - suomi"."""
    _side_by_side(models, lambda vectors: vectors.analogy(expression, top), as_json)


def search(
    model: Model,
    arguments: Annotated[
        list[str], Argument(metavar="[COLLECTION] QUERY", help="A folder or file of documents, and a query.")
    ],
    top: Top = 10,
    ranking: Annotated[
        Literal["widened", "lemmas", "forms", "dual"],
        Option(help="BM25 on lemmas widened by near words, on lemmas, on word forms, or with IN-OUT vectors."),
    ] = "widened",
    field: Annotated[str, Option(help="The text's key or column in JSON Lines and CSV.")] = "text",
) -> None:
    """Search documents; with no collection, list alternative queries."""
    from finvec.apps.search import SearchIndex, alternatives, read_collection

    if len(arguments) > 2:
        raise FinvecError('put the query in quotes: finvec search MODEL COLLECTION "ruskea rahapussi"')
    if len(arguments) == 1:
        return print_table(alternatives(load(model), arguments[0], top))
    index = SearchIndex(load(model), read_collection(arguments[0], field), ranking, WORKERS)
    hits, near_words = index.search(arguments[1], top)
    for word, near in near_words.items():
        print(f"{word} → {', '.join(near)}")
    for place, hit in enumerate(hits, 1):
        print(f"\n{place}. {hit.document.name}  ({hit.score:.2f}; {', '.join(hit.matched)})")
        print(f"   {' '.join(hit.document.text[:400].split())[:160]}")
    if not hits:
        print("No document matches.")


def spell(model: Model, word: str, top: Top = 5) -> None:
    """Suggest spellings for a word."""
    from finvec.apps.spell import corrections

    if not (found := corrections(load(model), word, top)):
        raise FinvecError(f"{model} has no word spelt like '{word}'")
    print_table((correction.word, f"{correction.edits} edit{'s' * (correction.edits != 1)}") for correction in found)


def export(
    model: Model,
    output: Annotated[Path, Argument(help="A file, or a folder to write into.")],
    format: Annotated[
        Literal["text", "binary", "gensim", "fasttext", "projector"] | None,
        Option(help="By default .bin is fasttext for a subword model, else binary; .kv gensim; .tsv projector."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace a file that exists.")] = False,
) -> None:
    """Write a model for other tools, with a model card."""
    from finvec.apps import export

    print(*export.export(load(model), output, format, force), sep="\n")


def explore(
    models: Annotated[
        list[Path] | None, Argument(help="Models, or folders of them. Unless set, results/models.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 0,
) -> None:
    """Serve a local page of neighbours, analogies and word maps."""
    from finvec.apps.explore import find_models, make_server

    with make_server(_open_all(find_models(models or [Path("results/models")])), port) as server:
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        server.serve_forever()


def translate(
    source: Model,
    target: Model,
    wordlist: Annotated[Path, Argument(help="Pairs of a source word and its translation, to learn the map from.")],
    words: Annotated[list[str] | None, Argument(help="Words to translate.")] = None,
    test: Annotated[
        Path | None, Option(help="A held-out list. With neither this nor words, a fifth is held out.")
    ] = None,
    top: Top = 5,
) -> None:
    """Translate words through an orthogonal map between two models."""
    from finvec.apps.align import Translator, read_word_list

    pairs, held_out = read_word_list(wordlist), read_word_list(test) if test else []
    if not words and not test:
        pairs, held_out = [pair for at, pair in enumerate(pairs) if at % 5], pairs[::5]
    translator = Translator(load(source), load(target), pairs)
    print(f"Learned from the {len(translator.pairs)} of {len(pairs)} pairs that both models know.", file=sys.stderr)
    print_table([f"{word} →", *(found.word for found in translator.translate(word, top))] for word in words or ())
    if held_out:
        at, asked, unknown, seen = translator.precision(held_out)
        print_table((f"P@{n}", f"{p.value:.1%}", f"(95% interval {p.low:.1%} to {p.high:.1%})") for n, p in at.items())
        print(f"On {asked} held-out words. Left out: {unknown} unknown to a model, {seen} also in the training list.")


def drift(
    first: Model,
    second: Model,
    top: Top = 20,
    min_count: Annotated[int, Option(min=1, help="Compare words that occur this often in both corpora.")] = 50,
    plot: Annotated[Path, Option(help="Write the figure and all distances as PLOT.png, .svg, .pdf and .csv.")] = Path(
        "drift"
    ),
) -> None:
    """List the words whose meaning differs most between two models."""
    from statistics import median

    from finvec.apps import align
    from finvec.report.drift import plot_drift

    models = load(first), load(second)
    distances = align.drift(*models, min_count)
    print(f"{len(distances)} shared words; median distance {median(distances.values()):.3f}.")
    rows = [
        [word, distance, *(" ".join(found.word for found in vectors.similar(word, 4)) for vectors in models)]
        for word, distance in list(distances.items())[:top]
    ]
    print_table([["word", "distance", "neighbours in the first", "in the second"], *rows])
    stem = plot.with_suffix("") if plot.suffix in (".png", ".svg", ".pdf") else plot
    plot_drift(*models, distances, min(top, 15), stem)
    print(f"The figure: {stem}.png")


COMMANDS = (similar, analogy, search, spell, export, explore, translate, drift)
