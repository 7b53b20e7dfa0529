"""Commands that run one stage of the workflow alone."""

import sys
from typing import Annotated

from typer import Argument, Option

from finvec.parallel import usual_workers

WORKERS = usual_workers()


def clean(
    files: Annotated[list[str], Argument(help="Dumps or other corpus files, folders or globs.")],
    workers: Annotated[int, Option(min=1, help="Processes that clean wikitext.")] = WORKERS,
    tokens: Annotated[bool, Option("--tokens", help="Print training text, as the thesis tokenized it.")] = False,
    language: Annotated[str | None, Option(help="The wiki's language, if not the one that the dump names.")] = None,
    field: Annotated[list[str] | None, Option(help="The text's key, column or path in JSON, or several.")] = None,
    format: Annotated[str | None, Option(help="The files' format, if they do not show it.")] = None,
    encoding: Annotated[str, Option(help="The files' encoding.")] = "utf-8",
    columns: Annotated[str, Option(help="The columns of a file with no header, as in ref,word,lemma.")] = "",
    quoted: Annotated[bool | None, Option(help="Whether quotation marks in CSV enclose cells.")] = None,
    documents: Annotated[str | None, Option(help="What a document is in plain text: lines, blocks or files.")] = None,
    wrapped: Annotated[bool | None, Option(help="Whether a block's lines are one paragraph.")] = None,
    mend: Annotated[bool, Option(help="Remove HTML and addresses, and repair encodings and broken words.")] = True,
) -> None:
    """Print a corpus's documents as JSON Lines with id, title, text and attributes."""
    from collections import Counter

    from finvec.config.messages import explained
    from finvec.config.schema.reading import Reading
    from finvec.config.schema.tokens import TokenOptions
    from finvec.corpus.articles import Article
    from finvec.corpus.extract import read_batches
    from finvec.io.sources import find_files

    options = {"format": format, "encoding": encoding, "columns": columns, "quoted": quoted, "documents": documents}
    with explained("options"):
        reading = Reading.model_validate(options | {"field": field or "text", "wrapped": wrapped, "mend": mend})
    found = find_files(files)
    found.log_skipped()
    for batch in read_batches(found.files, reading, language, workers):
        if tokens:
            from finvec.corpus.tokens.tokenize import split_documents

            texts = (Article.from_line(line).text for line in batch.lines.splitlines())
            split = split_documents(texts, TokenOptions(), Counter())
            sys.stdout.buffer.write("".join(" ".join(line) + "\n" for lines in split for line in lines).encode())
        else:
            sys.stdout.buffer.write(batch.lines)
    sys.stdout.flush()
