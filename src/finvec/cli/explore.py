"""The command `explore`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from finvec.cli.models import Encoding, open_all

DEFAULT_PORT = 8346
"""Always the same, so that a saved link works the next time too."""


def explore(
    models: Annotated[
        list[Path] | None, Argument(help="Models, or folders of them. Unless set, results/models.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    encoding: Encoding = None,
) -> None:
    """Serve a local page of neighbours, analogies and word maps."""
    from finvec.apps.explore.folders import find_models
    from finvec.apps.explore.server import Explorer
    from finvec.pipeline.store.layout import Layout

    paths = find_models(models or [Layout().models])
    with Explorer(port) as server:
        server.offer(open_all(paths, encoding))
        print(f"Open {server.url} (Ctrl-C stops it)", flush=True)
        server.serve_forever()
