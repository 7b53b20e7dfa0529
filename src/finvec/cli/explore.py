"""The command `explore`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from finvec.cli.models import Cache, Columns, Encoding, Fields, Format, TextEncoding, Wrapped, open_all
from finvec.parallel import usual_workers

DEFAULT_PORT = 8346
"""Always the same, so that a saved link works the next time too."""


def explore(
    models: Annotated[
        list[Path] | None, Argument(help="Models, or folders of them. Unless set, results/models.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    encoding: Encoding = None,
    collection: Annotated[
        list[str] | None, Option(help="Files of text, a folder or a glob, in which to show a word's sentences.")
    ] = None,
    field: Fields = None,
    format: Format = None,
    columns: Columns = "",
    collection_encoding: TextEncoding = "utf-8",
    wrapped: Wrapped = None,
    cache: Cache = True,
) -> None:
    """Serve a local page of neighbours, analogies, axes, word maps and sentences."""
    from finvec.apps.explore.folders import find_models
    from finvec.apps.explore.server import Explorer
    from finvec.pipeline.store.layout import Layout
    from finvec.usage.uses import open_concordance

    paths = find_models(models or [Layout().models])
    reading: dict[str, Any] = {"format": format, "columns": columns, "encoding": collection_encoding}
    reading |= {"field": field or "text", "wrapped": wrapped}
    open_collection = None
    if collection:
        open_collection = partial(open_concordance, paths=collection, cache=cache, workers=usual_workers(), **reading)
    with Explorer(port) as server:
        server.offer(open_all(paths, encoding), open_collection)
        print(f"Open {server.url} (Ctrl-C stops it)", flush=True)
        server.serve_forever()
