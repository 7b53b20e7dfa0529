"""The command `search`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from finvec import load
from finvec.cli.models import Cache, Columns, Encoding, Fields, Format, Model, TextEncoding, Top, Wrapped
from finvec.cli.output import Csv, print_note, print_table, print_words
from finvec.errors import FinvecError
from finvec.parallel import usual_workers

if TYPE_CHECKING:
    from finvec.apps.search import SearchResult
    from finvec.vectors.model import Vectors


def _print_doubts(vectors: Vectors, words: list[str]) -> None:
    """Say which of the model's words for the query are absent or rare. None of them was typed as a lemma."""
    for word in dict.fromkeys(words):
        for note in replace(vectors.lookup(word), read_as=None).notes:
            print_note(note)


def _print_result(found: SearchResult, as_csv: bool) -> None:
    for word, term in found.read_otherwise.items():
        print_note(f"'{word}' is searched as {term}, as the collection has it. For {word} itself, give another form.")
    show = print_note if as_csv else print
    for word, near in found.near_words.items():
        show(f"{word} → {', '.join(f'{each.word} ({each.count})' if each.count else each.word for each in near)}")
    ranked = list(enumerate(found.hits, 1))
    if as_csv:
        rows = [[rank, hit.name, hit.score, " ".join(hit.matched), hit.excerpt] for rank, hit in ranked]
        print_table([["rank", "document", "score", "matched", "excerpt"], *rows], as_csv)
    else:
        for rank, hit in ranked:
            print(f"\n{rank}. {hit.name}  ({hit.score:.2f}; {', '.join(hit.matched)})\n   {hit.excerpt}")
    if not found.hits:
        show("No document matches.")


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
    as_csv: Csv = False,
    field: Fields = None,
    format: Format = None,
    columns: Columns = "",
    encoding: TextEncoding = "utf-8",
    wrapped: Wrapped = None,
    model_encoding: Encoding = None,
    cache: Cache = True,
) -> None:
    """Search documents; with no collection, list alternative queries."""
    from finvec.apps.search import Searcher, alternatives, corpus_lemmas, index_language
    from finvec.apps.search_index import Index, build_index
    from finvec.usage.collection import open_collection

    if len(arguments) > 2:
        raise FinvecError('put the query in quotes: finvec search MODEL COLLECTION "ruskea rahapussi"')
    vectors, query = load(model, encoding=model_encoding), arguments[-1]
    if len(arguments) == 1:
        queries = alternatives(vectors, query, top)
        for token in dict.fromkeys(vectors.tokenizer(query)):
            if vectors.reader.word(token) != token:
                print_note(f"'{token}' as {vectors.reader.word(token)}.")
        _print_doubts(vectors, vectors.read(query))
        print_words(vectors, ["query", "cosine"], [[*each, each.count] for each in queries], as_csv)
        return

    collection = open_collection(
        arguments[0], field=field or "text", format=format, columns=columns, encoding=encoding, wrapped=wrapped
    )
    language = index_language(vectors, ranking)

    def build() -> Index:
        return build_index(collection.documents(), language, usual_workers(), corpus_lemmas(vectors))

    made_with = [language, vectors.card if vectors.about.has_lemmas else None]
    index = collection.cached(Index, made_with, build) if cache else build()
    found = Searcher(vectors, index, ranking).search(query, top)
    _print_doubts(vectors, found.asked)
    _print_result(found, as_csv)
