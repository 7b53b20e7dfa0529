"""From someone else's vectors to a model. Those that cannot be had cost only their own row."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError, describe
from finvec.io.filenames import CARD, TEST_WORDS
from finvec.io.files import read_json, write_json
from finvec.parallel import end_with_parent
from finvec.pipeline.code_hashes import lemma_data
from finvec.pipeline.steps.files import Files, ReadsFiles, read_downloaded, vector_files, vectors_path, without_folders
from finvec.pipeline.steps.inflections import INFLECTIONS
from finvec.pipeline.store.cache import Store
from finvec.progress import log

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors


class Pretrained(BaseModel):
    """A model with no word list. It is asked for a corpus's commonest words, and those of the tests and examples."""

    library: Literal["spacy", "transformer"]
    model: str
    """The model's name or folder."""
    candidates: int
    example_words: list[str]

    @property
    def folder(self) -> Path | None:
        path = Path(self.model).expanduser()
        return path if path.is_dir() else None


class ImportReference(ReadsFiles):
    """Write vectors from elsewhere as a model, with the lemma of each of their words, or record why that failed."""

    language: str
    """The code of the vectors' language."""
    encoding: str | None = None
    """The encoding of a file's words, if not UTF-8."""
    pretrained: Pretrained | None = None
    """A spaCy pipeline or a sentence-transformers model, as JSON."""
    corpus: Path | None = None
    """The tokens.txt whose words such a model is asked for."""
    tests: list[Path] = []
    """The test.json of each test whose words it is asked for."""

    @property
    def name(self) -> str:
        return self.out.parent.name

    @property
    def title(self) -> str:
        return f"import the reference {self.name}"

    def inputs(self) -> list[Path]:
        return [*super().inputs(), *filter(None, [self.corpus]), *self.tests]

    def user_paths(self) -> list[str]:
        return [str(vectors_path(path)) for path in self.path]

    def other_data(self) -> object:
        packages = metadata.distributions(name=self.pretrained.model) if self.pretrained else []
        return [super().other_data(), self._source(), [each.version for each in packages], lemma_data(self.language)]

    def failure(self) -> str | None:
        return read_json(self.out)["error"] if self.is_done() else None

    def files(self) -> Files:
        if self.download:
            return super().files()
        if self.pretrained:
            folder = self.pretrained.folder
            paths = sorted(path for path in folder.rglob("*") if path.is_file()) if folder else []
            return Files(paths, self.layout.checksums.of(*paths))
        return vector_files(vectors_path(self.path[0]), self.layout)

    def _place(self) -> Path:
        """The file or folder that the vectors are read from."""
        if self.pretrained:
            return self.pretrained.folder or Path()
        return next(iter(self.files().paths), Path()) if self.download else vectors_path(self.path[0])

    def _source(self) -> str:
        """What the report calls the vectors: a file's name, or an address."""
        if self.download:
            downloaded = read_downloaded(self.download)
            return downloaded.url if downloaded else ""
        return self.pretrained.model if self.pretrained and not self.pretrained.folder else self._place().name

    def write(self, folder: Path, store: Store, threads: int) -> None:
        cause = self._try_import(folder, threads)
        if cause:
            log.warning("The reference %s gets no scores: %s", self.name, cause)
            shutil.rmtree(folder)
            earlier = [name for name, checksum in self.output.contents().items() if checksum]
            if CARD in earlier:
                self.output.keep(earlier, f"{self.out.parent} may be the only copy of these vectors")
        write_json(folder / self.out.name, {"source": self._source(), "error": cause})

    def _try_import(self, folder: Path, threads: int) -> str | None:
        """Returns the cause of a failure."""
        downloaded = read_downloaded(self.download)
        if downloaded and downloaded.error:
            return downloaded.error
        try:
            # In a process of its own, since the operating system kills one that takes too much memory.
            with ProcessPoolExecutor(1, initializer=end_with_parent) as pool:
                pool.submit(self._import, folder, threads).result()
        except BrokenProcessPool:
            return f"{self._source()}: reading it was killed, most likely for lack of memory"
        except (FinvecError, OSError, MemoryError) as error:
            return without_folders(describe(error), self._place().parent, folder)
        return None

    def _import(self, folder: Path, threads: int) -> None:
        from finvec.evaluation.inflections import group_inflections
        from finvec.vectors import model_folder
        from finvec.vectors.model import Vectors

        vectors = self._ask(self.pretrained) if self.pretrained else self._read()
        vectors.about = vectors.about.model_copy(update={"name": self.name, "file": self._source()})
        model_folder.save(vectors, folder)
        vectors = Vectors.load(folder)  # which is mapped, and leaves the memory to the workers
        group_inflections(
            vectors.words, vectors.counts, vectors.language, vectors.token_options, folder / INFLECTIONS, threads
        )

    def _read(self) -> "Vectors":
        from finvec.vectors.formats.foreign import open_vectors

        files = self.files()
        vectors = open_vectors(self._place(), self.language, self.encoding)
        files.require_unchanged(self.layout)
        return vectors

    def _ask(self, pretrained: Pretrained) -> "Vectors":
        from finvec.vectors.formats.pretrained import from_spacy, from_transformer, word_list

        assert self.corpus
        asked = [word for test in self.tests for word in read_json(test.with_name(TEST_WORDS))]
        asked += pretrained.example_words
        words = word_list(TokenizedCorpus(self.corpus.parent), self.corpus.parent.name, pretrained.candidates, asked)
        model = str(pretrained.folder or pretrained.model)
        return from_spacy(model, words) if pretrained.library == "spacy" else from_transformer(model, words)
