"""The arguments that name models and collections, and the opening of models."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from finvec import load

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors

MODEL_HELP = "A model folder, or a word2vec or fastText file."
Model = Annotated[Path, Argument(help=MODEL_HELP)]
Models = Annotated[list[Path], Argument(help=MODEL_HELP + " Several are shown side by side.")]
Encoding = Annotated[str | None, Option(help="The encoding of a vectors file's words, if it is not UTF-8.")]
Top = Annotated[int, Option(min=1, help="How many to list.")]
Force = Annotated[bool, Option("--force", help="Replace the files that exist.")]
WordFile = Annotated[Path | None, Option("--words", help="A file with a word on each line, or a column `word`.")]
Fields = Annotated[list[str] | None, Option(help="The text's key, column or path in JSON, if not `text`; or several.")]
Format = Annotated[str | None, Option(help="The collection's format, as for a corpus.")]
Columns = Annotated[str, Option(help="The columns of files that name none, as in ref,word,lemma.")]
TextEncoding = Annotated[str, Option(help="The collection's encoding.")]
Wrapped = Annotated[bool | None, Option(help="Whether a block's lines are one paragraph.")]
Cache = Annotated[bool, Option(help="Keep the collection's index in your cache folder, for the next time.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def open_all(paths: Sequence[Path], encoding: str | None = None) -> dict[str, Vectors]:
    """The models at `paths`, by the shortest names that tell them apart: MODEL, CORPUS/MODEL or the whole path."""
    distinct = list(dict.fromkeys(paths))
    wholes = [path.absolute() if path.is_symlink() else path.resolve() for path in distinct]
    names = list(map(str, wholes))
    for depth in (2, 1):
        shorter = [str(Path(*whole.parts[-depth:])) for whole in wholes]
        if len(set(shorter)) == len(shorter):
            names = shorter
    return {name: load(path, encoding=encoding) for name, path in zip(names, distinct)}
