"""CPU time to find and read a corpus of many small files: in a folder, by a glob, in a zip and in a tar.gz."""

import shutil
import tempfile
import time
from pathlib import Path

import typer

from finvec.config.schema.reading import Reading
from finvec.corpus.extract import extract
from finvec.io.sources import find_files

FILES_IN_FOLDER = 100


def main(files: int = 20_000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        texts = Path(scratch, "texts")
        for number in range(files):
            folder = texts / str(number // FILES_IN_FOLDER)
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{number}.txt").write_text("Koira haukkuu pihalla.\n" * 20)
        patterns = {
            "folder": str(texts),
            "glob": f"{texts}/**/*.txt",
            "zip": shutil.make_archive(str(texts), "zip", texts),
            "tar.gz": shutil.make_archive(str(texts), "gztar", texts),
        }
        for name, pattern in patterns.items():
            start = time.process_time()
            found = find_files([pattern])
            listed = time.process_time()
            extract(found.files, Path(scratch, "articles"), Reading())
            print(f"{name}: found in {listed - start:.2f} s, read in {time.process_time() - listed:.1f} s")


if __name__ == "__main__":
    typer.run(main)
