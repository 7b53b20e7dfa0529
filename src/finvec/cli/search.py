"""The command `search`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from finvec import load
from finvec.cli.models import Encoding, Model, Top
from finvec.cli.output import Csv, print_lookups, print_words
from finvec.errors import FinvecError
from finvec.parallel import usual_workers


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
    format: Annotated[str | None, Option(help="The collection's format, as for a corpus.")] = None,
    columns: Annotated[str, Option(help="The columns of files that name none, as in ref,word,lemma.")] = "",
    encoding: Annotated[str, Option(help="The collection's encoding.")] = "utf-8",
    model_encoding: Encoding = None,
    as_csv: Csv = False,
    cache: Annotated[bool, Option(help="Keep the index in your cache folder, for the next search.")] = True,
) -> None:
    """Search documents; with no collection, list alternative queries."""
    from finvec.apps.collection import build_index, read_collection
    from finvec.apps.index_cache import cache_folder, kept_index
    from finvec.apps.search import Searcher, alternatives, index_language
    from finvec.config.messages import explained
    from finvec.config.schema.reading import Reading
    from finvec.io.sources import find_files

    if len(arguments) > 2:
        raise FinvecError('put the query in quotes: finvec search MODEL COLLECTION "ruskea rahapussi"')
    vectors, query = load(model, encoding=model_encoding), arguments[-1]
    if len(arguments) == 1:
        queries = alternatives(vectors, query, top)
        print_lookups(vectors, vectors.read(query))
        print_words(vectors, ["query", "cosine"], [[*each, each.count] for each in queries], as_csv)
        return

    collection = find_files(arguments[:1], without=[cache_folder().parent])
    collection.log_skipped()
    files = collection.files
    documents = "files" if len(files) > 1 or Path(arguments[0]).is_dir() else None
    options = {"field": field, "format": format, "columns": columns, "encoding": encoding, "documents": documents}
    with explained("finvec search"):
        reading = Reading.model_validate(options)
    language = index_language(vectors, ranking)
    if cache:
        index = kept_index(files, reading, language, usual_workers())
    else:
        index = build_index(read_collection(files, reading), language, usual_workers())

    found = Searcher(vectors, index, ranking).search(query, top)
    print_lookups(vectors, found.asked)
    for word, near in found.near_words.items():
        print(f"{word} → {', '.join(near)}")
    for place, hit in enumerate(found.hits, 1):
        print(f"\n{place}. {hit.name}  ({hit.score:.2f}; {', '.join(hit.matched)})")
        print(f"   {hit.excerpt}")
    if not found.hits:
        print("No document matches.")
