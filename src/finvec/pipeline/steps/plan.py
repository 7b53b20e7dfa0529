"""Turn a study into steps. Planning reads files, and changes no result."""

import copy
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from finvec.config.load import LoadedConfig
from finvec.config.model_id import ModelId
from finvec.config.schema.drift import Drift
from finvec.config.schema.references import Reference
from finvec.config.schema.study import Run
from finvec.config.schema.tests import Test
from finvec.config.sums import parse_sum
from finvec.corpus.extract import name_files
from finvec.corpus.tokenized import Origin
from finvec.demo import DEMO_PAIRS
from finvec.io.addresses import public
from finvec.io.sources import Skipped
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.corpus import Extract, ShowCorpus, Tokenize
from finvec.pipeline.steps.drift import CompareUses, join_sides, require_followable, train_on_both
from finvec.pipeline.steps.evaluation import GroupInflections, Rank, ReadTest
from finvec.pipeline.steps.inputs import DownloadDump, Files, GenerateDemo
from finvec.pipeline.steps.local import LocalFiles, vectors_path
from finvec.pipeline.steps.models import Finish, Start, Train
from finvec.pipeline.steps.pretrained import ImportPretrained
from finvec.pipeline.steps.references import ImportFile, ImportReference
from finvec.pipeline.steps.remote import Downloads
from finvec.pipeline.steps.report import AskExamples, Report, Tables
from finvec.pipeline.storage.layout import Layout

AnyStep = TypeVar("AnyStep", bound=Step)


class Plan:
    """The key of a step may depend on what an earlier one wrote: a download, a corpus or a training.

    There the plan calls `wait_for`, which returns once that step is done. The Python API runs the step then and there.
    Under Snakemake it is a checkpoint, and the plan is asked again when the job has ended.
    """

    def __init__(self, config: LoadedConfig, layout: Layout, wait_for: Callable[[Step], None]) -> None:
        self.config, self.study, self.layout, self._wait_for = config, config.study, layout, wait_for
        self.runs = {run.id: run for run in self.study.runs()}
        self.downloads = Downloads(self.study, layout)
        self._local = LocalFiles(config, layout)
        self.borrowed = self._local.borrowed()
        """The models and corpora of other studies that this one reads."""
        self._models: dict[ModelId, Finish] = {}
        self._ranks: dict[ModelId, Rank] = {}
        for drift in self.study.drift:
            require_followable(drift, self.study.corpus(drift.between[0]).token_options())

    def waiting_by(self, wait_for: Callable[[Step], None]) -> "Plan":
        """The same plan with another way to wait, without looking at the user's files again."""
        plan = copy.copy(self)
        plan._wait_for, plan._models, plan._ranks = wait_for, {}, {}
        return plan

    def _made(self, step: AnyStep) -> AnyStep:
        self._wait_for(step)
        return step

    # Corpora

    def _extract(self, name: str) -> Extract:
        corpus = self.study.corpus(name)
        download = self.downloads.of_corpus(corpus)
        skipped: list[Skipped] = []
        if download:
            files = self._made(download).files()
        elif corpus.demo:
            files = self._made(GenerateDemo(layout=self.layout)).files()
        else:
            files, skipped = self._local.corpora[corpus.entry]
        origin = Origin(
            files=name_files([path.name for path in files.paths]),
            wikipedia=download.wiki if isinstance(download, DownloadDump) else None,
            date=download.downloaded().date if download else None,
            url=public(corpus.url) if corpus.url else None,
            synthetic=corpus.demo,
        )
        return Extract(
            layout=self.layout,
            files=files,
            reading=corpus.reading(),
            language=self.study.language,
            origin=origin,
            skipped=skipped,
        )

    def tokenize(self, name: str) -> Tokenize:
        corpus = self.study.corpus(name)
        return Tokenize(
            layout=self.layout,
            sources=[self._extract(source) for source in corpus.combine or [name]],
            options=corpus.token_options(),
            language=self.study.language,
            overrides=self._local.overrides[corpus.name],
            label=name,
        )

    def corpus(self, name: str) -> ShowCorpus:
        return ShowCorpus(layout=self.layout, name=name, tokenize=self._made(self.tokenize(name)))

    # Models

    def trainings(self, run: Run) -> list[Train]:
        assert run.point
        tokenize, start = self._made(self.tokenize(run.corpus)), self._local.starts[run.id]
        if isinstance(start, Run):
            earlier = self.model(start)
            start = Start(earlier.place.folder, Files([], earlier.content, [earlier]))
        parts = run.point.model.parts()
        labels = [f"{run.id}, part {number} of {len(parts)}" for number in range(1, len(parts) + 1)]
        return [
            Train(layout=self.layout, tokenize=tokenize, settings=settings, start=start, label=label)
            for settings, label in zip(parts, labels if len(parts) > 1 else [str(run.id)])
        ]

    def model(self, run: Run) -> Finish:
        assert run.point
        if run.id not in self._models:
            trainings = [self._made(training) for training in self.trainings(run)]
            self._models[run.id] = Finish(
                layout=self.layout,
                corpus=run.corpus,
                name=run.model,
                tokenize=trainings[0].tokenize,
                trainings=trainings,
                options=run.point.model.postprocessing(),
            )
        return self._models[run.id]

    def reference(self, name: str) -> ImportReference:
        reference = next(reference for reference in self.study.references if reference.name == name)
        if reference.pretrained:
            return self._pretrained(reference)
        download, failure = self.downloads.of_reference(reference), None
        if download:
            source = next(iter(download.addresses)).public
            failure = self._made(download).place.contents().failure
            files = Files([Path()], "", [download]) if failure else download.files()
            path = files.paths[0]
        else:
            path, files = vectors_path(reference.path or ""), self._local.references[name]
            source = path.name
        return ImportFile(
            layout=self.layout,
            name=name,
            source=source,
            language=self.study.language,
            path=path,
            files=files,
            encoding=reference.encoding,
            failure=failure,
        )

    def _pretrained(self, reference: Reference) -> ImportPretrained:
        assert reference.pretrained
        corpus = self.study.corpus(reference.corpus) if reference.corpus else self.study.corpora[0]
        examples = self.study.examples
        example_words = examples.neighbours + [word for word_map in examples.maps for word in word_map.words]
        example_words += [word for analogy in examples.analogies for _, word in parse_sum(analogy.expression)]
        folder = Path(reference.pretrained).expanduser()
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        return ImportPretrained(
            layout=self.layout,
            name=reference.name,
            source=folder.name if files else reference.pretrained,
            language=self.study.language,
            library="spacy" if reference.spacy else "transformer",
            model=str(folder) if files else reference.pretrained,
            checksum=self.layout.checksums.of(*files) if files else None,
            tokenize=self._made(self.tokenize(corpus.name)),
            candidates=reference.candidates,
            tests=[self.test(test) for test in self.study.tests],
            example_words=example_words,
        )

    def vectors(self, run: Run) -> Finish | ImportReference | None:
        """The step that makes a run's model folder. None for a reference that could not be had."""
        if run.point:
            return self.model(run)
        reference = self._made(self.reference(run.model))
        return None if reference.place.contents().failure else reference

    # Scores

    def test(self, test: Test) -> ReadTest:
        download = self.downloads.of_test(test)
        skipped: list[Skipped] = []
        if download:
            files = self._made(download).files()
        elif test.path:
            files, skipped = self._local.tests[test.name]
        else:
            files = Files.of([DEMO_PAIRS], self.layout)
        is_selected = self.study.select and self.study.select.partition("/")[0] == test.name
        return ReadTest(
            layout=self.layout,
            name=test.name,
            files=files,
            skipped=skipped,
            task=test.task,
            top=test.top,
            columns=test.columns,
            selected=self.study.select if is_selected else None,
        )

    def _inflections(self, model: Finish | ImportReference) -> GroupInflections | ImportReference | None:
        if isinstance(model, ImportReference):
            return model
        if model.tokenize.options.lemmas or not self.study.tests:
            return None
        min_count = model.trainings[0].settings.min_count
        return GroupInflections(layout=self.layout, tokenize=model.tokenize, min_count=min_count)

    def rank(self, run: Run) -> Rank | None:
        model = self.vectors(run)
        if model and run.id not in self._ranks:
            self._ranks[run.id] = Rank(
                layout=self.layout,
                model=model,
                inflections=self._inflections(model),
                tests=[self.test(test) for test in self.study.tests],
                frequent_words=self.study.frequent_words,
                language=self.study.language,
            )
        return self._ranks.get(run.id)

    def drift(self, drift: Drift) -> CompareUses:
        first, second = map(self.tokenize, drift.between)
        joint = self._made(join_sides(first, second, " and ".join(drift.between)))
        training = self._made(train_on_both(joint))
        return CompareUses(
            layout=self.layout, sides=(first, second), training=training, words=drift.words, min_count=drift.min_count
        )

    def examples(self) -> AskExamples:
        models = [(run, self.vectors(run)) for run in self.config.public_study.runs()]
        with_vectors = [(run, model) for run, model in models if model]
        return AskExamples(layout=self.layout, study=self.config.public_study, models=with_vectors)

    def tables(self) -> Tables:
        corpora = [self.corpus(corpus.name) for corpus in self.study.corpora]
        dates = {
            corpus.entry: step.tokenize.origins[0].date
            for corpus, step in zip(self.study.corpora, corpora)
            if corpus.wikipedia
        }
        examples = self.examples()
        return Tables(
            layout=self.layout,
            study=self.config.public_study,
            config=self.config.to_share(dates),
            corpora=corpora,
            references=[self.reference(reference.name) for reference in self.study.references],
            tests=[self.test(test) for test in self.study.tests],
            ranks=[rank for rank in map(self.rank, self.runs.values()) if rank],
            examples=examples,
            drift=[self.drift(drift) for drift in self.study.drift],
        )

    def report(self) -> Report:
        return Report(layout=self.layout, tables=self.tables())
