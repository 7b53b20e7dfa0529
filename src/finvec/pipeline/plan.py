"""Turn a study into steps. The plan follows from the config alone, and reads no result."""

import os
from pathlib import Path
from typing import Any, TypeVar

from finvec.config.known import KNOWN_REFERENCES, KNOWN_TESTS
from finvec.config.load import LoadedConfig
from finvec.config.schema.corpora import GridCorpus
from finvec.config.schema.references import Reference
from finvec.config.schema.study import Run
from finvec.config.schema.tests import TestEntry
from finvec.config.sharing import shareable
from finvec.config.sums import parse_sum
from finvec.corpus.lemmas.lemmatize import has_lemmas
from finvec.demo import DEMO_PAIRS
from finvec.errors import FinvecError
from finvec.io.addresses import file_name
from finvec.io.files import digest
from finvec.io.sources import reason_to_skip
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.demo import GenerateDemo
from finvec.pipeline.steps.download import Address, Download
from finvec.pipeline.steps.drift import plan_drift
from finvec.pipeline.steps.examples import STUDY_KEYS, AskExamples
from finvec.pipeline.steps.extract import ExtractArticles
from finvec.pipeline.steps.files import vectors_path
from finvec.pipeline.steps.finish import FinishModel
from finvec.pipeline.steps.inflections import GroupInflections
from finvec.pipeline.steps.rank import RankTargets
from finvec.pipeline.steps.read_test import ReadTest
from finvec.pipeline.steps.reference import ImportReference, Pretrained
from finvec.pipeline.steps.report import WriteReport
from finvec.pipeline.steps.show import ShowReport, ShowTables
from finvec.pipeline.steps.study import model_file
from finvec.pipeline.steps.tables import WriteTables
from finvec.pipeline.steps.tokenize import TokenizeCorpus
from finvec.pipeline.steps.train import TrainModel
from finvec.pipeline.store.layout import Layout

AnyStep = TypeVar("AnyStep", bound=Step)
Fields = dict[str, Any]
"""Some of the fields of a step."""


class Plan:
    """Every step of a study. A step comes after those whose outputs it reads, but for a training with an `init`."""

    def __init__(self, config: LoadedConfig, layout: Layout) -> None:
        self.config, self.study, self.layout = config, config.study, layout
        self.steps: dict[Path, Step] = {}
        """By their main files."""
        self._downloads = Path(self.study.downloads).expanduser()
        runs = self.study.runs()
        self._runs_by_folder = {layout.model(*run.id).parent.resolve(): run for run in runs}

        self._articles = self._plan_articles()
        self.corpora = {corpus.name: self._corpus(corpus) for corpus in self.study.corpora}
        self._tests = [self._test(test).out for test in self.study.tests]
        for reference in self.study.references:
            self._reference(reference)
        for run in runs:
            if run.point:
                self._model(run)
            self._ranks(run)
        for drift in self.study.drift:
            step = plan_drift(drift, self.corpora, layout.drift(drift.name), layout.root)
            self.steps[step.out] = step
        self._report()

    def step(self, kind: type[AnyStep], main_file: Path) -> AnyStep:
        step = self.steps[main_file]
        assert isinstance(step, kind)
        return step

    def _add(self, kind: type[AnyStep], out: Path, **fields: object) -> AnyStep:
        step = self.steps[out] = kind.model_validate({"out": out, "results": self.layout.root, **fields})
        return step

    # Where files come from

    def _download(self, label: str, addresses: list[Address], **fields: object) -> Fields:
        """A download is named by what it fetches, so that no study replaces another's."""
        name = f"{label}-{digest([[address.model_dump() for address in addresses], fields], 6)}"
        step = self._add(Download, self.layout.download(name), addresses=addresses, downloads=self._downloads, **fields)
        return {"download": step.out, "downloads": self._downloads}

    def _download_file(self, url: str, sha256: str | None, **fields: object) -> Fields:
        return self._download(file_name(url), [Address.of(url, sha256)], **fields)

    def _own_files(self, patterns: list[str], without: list[str]) -> Fields:
        """A folder or glob must not take in the study's config, nor the files in `without`."""
        paths = [os.path.join(os.curdir, path) if path.startswith("-") else path for path in patterns]  # or options
        configs = [os.path.relpath(file) for file in self.config.files if not reason_to_skip(file.name)]
        return {"path": paths, "without": [*configs, *without], "downloads": self._downloads}

    def _files_of_corpus(self, corpus: GridCorpus) -> Fields:
        if corpus.wikipedia:
            wiki = self.study.language.replace("-", "_") + "wiki"
            return self._download(wiki, [Address.of(corpus.mirror)], wiki=wiki, date=corpus.wikipedia)
        if corpus.url:
            return self._download_file(corpus.url, corpus.sha256)
        if corpus.demo:
            return {"path": [self._add(GenerateDemo, self.layout.demo()).out.as_posix()]}
        assert corpus.path
        not_text = [entry.path for entry in [*self.study.tests, *self.study.references]]
        not_text += {other.lemma_overrides: None for other in self.study.corpora}
        return self._own_files(corpus.path, list(filter(None, not_text)))

    def _files_of_test(self, test: TestEntry) -> Fields:
        if test.url:
            return self._download_file(test.url, test.sha256)
        if test.path or test.name == "demo":
            return self._own_files([test.path or str(DEMO_PAIRS)], [])
        known = KNOWN_TESTS[test.name]
        addresses = [Address.of(f"{known.folder}/{name}", sha256) for name, sha256 in known.files.items()]
        return self._download(test.name, addresses)

    # Corpora

    def _plan_articles(self) -> dict[str, Path]:
        """The articles of each entry of `corpora`. Entries that read the same files in the same way share them."""
        articles: dict[str, Path] = {}
        by_source: dict[str, Path] = {}
        for corpus in self.study.corpora:
            if corpus.combine or corpus.entry in articles:
                continue
            fields = self._files_of_corpus(corpus) | {"reading": corpus.reading(), "language": self.study.language}
            if repr(fields) not in by_source:
                by_source[repr(fields)] = self._add(ExtractArticles, self.layout.articles(corpus.entry), **fields).out
            articles[corpus.entry] = by_source[repr(fields)]
        return articles

    def _corpus(self, corpus: GridCorpus) -> TokenizeCorpus:
        overrides = None
        if corpus.lemmas is True:
            _require_lemmas(corpus.name, self.study.language)
            overrides = Path(corpus.lemma_overrides).expanduser() if corpus.lemma_overrides else None
        return self._add(
            TokenizeCorpus,
            self.layout.corpus(corpus.name),
            articles=[self._articles[entry] for entry in corpus.combine or [corpus.entry]],
            options=corpus.token_options(),
            language=self.study.language,
            overrides=overrides,
        )

    # Models

    def _init(self, run: Run, init: str) -> Fields:
        """What a run's `init` names: someone's vectors, or another run of this study."""
        path = vectors_path(init)
        other = self._runs_by_folder.get(path.resolve())
        if other is None:
            return {"init": path}
        if not other.point or other.point.model.init:
            raise FinvecError(f"models '{run.model}': init: {path} is a reference, or has an `init` too. Name a copy.")
        return {"init": self.layout.model(*other.id).parent, "init_training": self.layout.training(*other.id)}

    def _model(self, run: Run) -> None:
        assert run.point
        model, corpus = run.point.model, self.layout.corpus(run.corpus)
        training = self._add(
            TrainModel,
            self.layout.training(*run.id),
            corpus=corpus,
            trainings=model.parts(),
            language=self.study.language,
            **(self._init(run, model.init) if model.init else {}),
        )
        out = self.layout.model(*run.id)
        self._add(FinishModel, out, training=training.out, corpus=corpus, options=model.postprocessing())

    def _reference(self, reference: Reference) -> None:
        if reference.pretrained:
            fields = self._pretrained(reference, reference.pretrained)
        elif reference.path:
            if vectors_path(reference.path).resolve() in self._runs_by_folder:
                raise FinvecError(f"references '{reference.name}': this study writes {reference.path}. Name a copy.")
            fields = {"path": self._own_files([reference.path], [])["path"]}
        else:
            url = reference.url or KNOWN_REFERENCES[reference.name]
            fields = self._download_file(url, reference.sha256, is_reference=True)
        out = self.layout.reference(reference.name)
        self._add(ImportReference, out, language=self.study.language, encoding=reference.encoding, **fields)

    def _pretrained(self, reference: Reference, model: str) -> Fields:
        examples = self.study.examples
        words = examples.neighbours + [word for word_map in examples.maps for word in word_map.words]
        words += [word for analogy in examples.analogies for _, word in parse_sum(analogy.expression)]
        pretrained = Pretrained(
            library="spacy" if reference.spacy else "transformer",
            model=model,
            candidates=reference.candidates,
            example_words=words,
        )
        corpus = self.layout.corpus(reference.corpus or self.study.corpora[0].name)
        return {"pretrained": pretrained, "corpus": corpus, "tests": self._tests}

    # Scores

    def _test(self, test: TestEntry) -> ReadTest:
        is_selected = self.study.select and self.study.select.partition("/")[0] == test.name
        return self._add(
            ReadTest,
            self.layout.test(test.name),
            task=test.task,
            task_settings=test.settings,
            top=test.top,
            columns=test.columns or [],
            select=self.study.select if is_selected else None,
            **self._files_of_test(test),
        )

    def _inflections(self, run: Run) -> Path | None:
        if not run.point or not self._tests or self.corpora[run.corpus].options.lemmas:
            return None
        min_count = run.point.model.training().min_count
        out, corpus = self.layout.inflections(run.corpus, min_count), self.layout.corpus(run.corpus)
        return self._add(GroupInflections, out, corpus=corpus, min_count=min_count, language=self.study.language).out

    def _ranks(self, run: Run) -> None:
        self._add(
            RankTargets,
            self.layout.ranks(*run.id),
            model=model_file(self.layout, run),
            tests=self._tests,
            inflections=self._inflections(run),
            frequent_words=self.study.frequent_words,
            language=self.study.language,
        )

    def _report(self) -> None:
        layout, name, study = self.layout, self.study.name, shareable(self.config.merged)
        self._add(AskExamples, layout.examples(name), study={key: study[key] for key in STUDY_KEYS if key in study})
        self._add(WriteTables, layout.tables(name), study=study)
        self._add(WriteReport, layout.report(name), study=study)
        self._add(ShowTables, layout.tables(), tables=layout.tables(name))
        self._add(ShowReport, layout.report(), report=layout.report(name), tables=layout.tables())


def _require_lemmas(corpus: str, language: str) -> None:
    if not has_lemmas(language):
        raise FinvecError(f"corpora '{corpus}': lemmas: simplemma has no language '{language}'. Set it to false.")
