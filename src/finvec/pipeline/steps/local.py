"""The user's own files that a study names."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from finvec.config.load import LoadedConfig
from finvec.config.schema.corpora import Corpus
from finvec.config.schema.study import Run
from finvec.errors import FinvecError
from finvec.io.filenames import CARD
from finvec.io.sources import Skipped, find_files
from finvec.pipeline.steps.inputs import Files
from finvec.pipeline.steps.models import Start
from finvec.pipeline.storage.layout import Layout


class Matched(NamedTuple):
    """The files that a `path` means, and those that were passed over."""

    files: Files
    skipped: list[Skipped]


class LocalFiles:
    """All are looked at once, when the study is planned, so that a fault in a path stops the run before any job."""

    def __init__(self, config: LoadedConfig, layout: Layout) -> None:
        self._config, self._layout = config, layout
        study = config.study
        self._runs_by_folder = {layout.model(*run.id).folder.resolve(): run for run in study.runs()}

        # A corpus such as `path: .` must not take in the tests that its models are scored on.
        others = [entry.path for entry in [*study.tests, *study.references]]
        others += [corpus.lemma_overrides for corpus in study.corpora]
        not_text = [Path(path) for path in others if path]
        paths = {corpus.entry: corpus.path for corpus in study.corpora if corpus.path}

        self.corpora = {entry: self._match(path, not_text) for entry, path in paths.items()}
        self.overrides = {corpus.name: _read_overrides(corpus, study.language) for corpus in study.corpora}
        self.tests = {test.name: self._match([test.path]) for test in study.tests if test.path}
        self.references = {each.name: self._reference(each.name, each.path) for each in study.references if each.path}
        self.starts = {run.id: self._start(run) for run in study.runs()}

    def borrowed(self) -> set[Path]:
        """The folders under `results/` that hold any of these files."""
        read = [matched.files for matched in self.corpora.values()] + list(self.references.values())
        read += [start.files for start in self.starts.values() if isinstance(start, Start)]
        folders = map(Path.resolve, {path.parent for files in read for path in files.paths})
        root = self._layout.root.resolve()
        return {self._layout.root / folder.relative_to(root) for folder in folders if root in folder.parents}

    def _match(self, patterns: list[str], without: Sequence[Path] = ()) -> Matched:
        written = [self._layout.root, self._layout.scratch.parent, Path(self._config.study.downloads)]
        found = find_files(patterns, without=[*written, *self._config.files, *without])
        # What a run itself writes is not there at first, and its coming must not make the corpus look changed.
        unlisted = {folder.name for folder in written}
        skipped = [each for each in found.skipped if PurePosixPath(each.name).name not in unlisted]
        return Matched(Files.of(found.files, self._layout), skipped)

    def _vectors(self, path: Path) -> Files:
        """A file of vectors, or the files of a model folder. No files, if there is no such path."""
        if not path.exists():
            return Files([], "")
        paths = sorted(file for file in path.glob("[!.]*") if file.is_file()) if path.is_dir() else [path]
        return Files.of(paths, self._layout)

    def _reference(self, name: str, given: str) -> Files:
        path = vectors_path(given)
        if path.resolve() in self._runs_by_folder:
            raise FinvecError(f"references '{name}': this study writes {path}. Name a copy of it.")
        return self._vectors(path)

    def _start(self, run: Run) -> Start | Run | None:
        """What a run's `init` names: someone's vectors, or another run of this study."""
        if not (run.point and run.point.model.init):
            return None
        path = vectors_path(run.point.model.init)
        other = self._runs_by_folder.get(path.resolve())
        if other and (not other.point or other.point.model.init):
            raise FinvecError(f"models '{run.model}': init: {path} is a reference, or has an `init` too. Name a copy.")
        if other:
            return other
        if not path.exists():
            raise FinvecError(f"models '{run.model}': init: {path}: no such model folder or vectors file")
        return Start(path, self._vectors(path))


def vectors_path(text: str) -> Path:
    """A model may be named by its folder, or by the `model.json` in it."""
    path = Path(text).expanduser()
    return path.parent if path.name == CARD else path


def _read_overrides(corpus: Corpus, language: str) -> dict[str, str]:
    if corpus.lemmas is not True:
        return {}
    from finvec.corpus.lemmas.lemmatize import has_lemmas

    if not has_lemmas(language):
        raise FinvecError(f"corpora '{corpus.name}': lemmas: simplemma has no language '{language}'. Set it to false.")
    if not corpus.lemma_overrides:
        return {}
    from finvec.corpus.lemmas.overrides import read_overrides

    return read_overrides(Path(corpus.lemma_overrides).expanduser(), corpus.token_options())
