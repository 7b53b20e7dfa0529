"""Parquet, as Hugging Face gives out its data sets. It needs the extra `parquet`."""

from collections.abc import Iterator
from contextlib import ExitStack

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import Document, ReadingLog
from finvec.corpus.readers.fields import RecordReader
from finvec.errors import FinvecError
from finvec.extras import require
from finvec.io.archives import seekable
from finvec.io.files import reading as naming_the_file
from finvec.io.streams import Source

BATCH_ROWS = 256
"""Few, since a row may be a whole book."""


def read_parquet(source: Source, reading: Reading, log: ReadingLog) -> Iterator[Document]:
    """A document for each row, whose other columns are its attributes."""
    parquet = require("pyarrow.parquet", "parquet", f"{source}: reading Parquet")
    from pyarrow import ArrowException

    reader = RecordReader(source, reading, log, lambda cause: FinvecError(f"{source}: {cause}"))
    with ExitStack() as stack, naming_the_file(source.path):
        try:
            table = parquet.ParquetFile(seekable(source, stack))
            for batch in table.iter_batches(BATCH_ROWS, use_threads=False):
                for row in batch.to_pylist():
                    yield from reader.documents(row)
        except ArrowException as error:
            raise FinvecError(f"{source}: the Parquet file is truncated or damaged ({error})") from None
    reader.require_all_fields()
