"""From files of any corpus format to documents."""

from pathlib import Path

from finvec.config.schema.reading import Reading
from finvec.corpus.tokenized import Origin
from finvec.io.files import write_record
from finvec.io.sources import Found
from finvec.io.streams import Source
from finvec.pipeline.code_hashes import cleaning_data, code_hash
from finvec.pipeline.steps.files import SOURCE, Files, ReadsFiles, SourceNames, read_downloaded
from finvec.pipeline.store.cache import Store, key_of


class ExtractArticles(ReadsFiles):
    """Read a source into documents, with case and punctuation intact."""

    reading: Reading
    """How the files are read, as JSON."""
    language: str
    """The code of the text's language."""

    @property
    def title(self) -> str:
        files = self.files_if_there()
        return f"read {self._origin(files).files if files else self.out.parent.name}"

    def other_data(self) -> object:
        return [super().other_data(), cleaning_data(self.language)]

    def key(self, files: Files) -> str:
        endings = [Source(path).suffix for path in files.paths]
        settings = [self.reading.model_dump(), self.language]
        return key_of(code_hash(__name__), cleaning_data(self.language), settings, files.checksum, endings)

    def must_read_files(self) -> bool:
        files = self.files_if_there()
        return not self.is_done() and not (files and Store(self.layout).find("articles", self.key(files)))

    def _origin(self, files: Files) -> Origin:
        from finvec.corpus.extract import name_files

        names = name_files([path.name for path in files.paths])
        downloaded = read_downloaded(self.download)
        if downloaded is None:
            return Origin(files=names, synthetic=files.paths == [self.layout.demo()])
        if downloaded.wiki:
            return Origin(files=names, wikipedia=downloaded.wiki, date=downloaded.date)
        return Origin(files=names, url=downloaded.url)

    def write(self, folder: Path, store: Store, threads: int) -> None:
        files = self.files()

        def read(draft: Path) -> None:
            from finvec.corpus.extract import extract

            extract(files.paths, draft, self.reading, self.language, threads)
            files.require_unchanged(self.layout)

        Found(files.paths, list(files.skipped)).log_skipped()
        store.take("articles", self.key(files), read).copy_to(folder)
        write_record(folder / SOURCE, SourceNames(origin=self._origin(files), skipped=list(files.skipped)))
