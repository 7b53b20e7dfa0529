"""The paragraphs on the models, and the software that trained them."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pydantic import BaseModel

from finvec.config.known import Work
from finvec.config.schema.study import Run
from finvec.config.schema.training import Training
from finvec.config.trainers import ARCHITECTURE_WORKS, FASTTEXT, Translations, trainer_of
from finvec.report.methods.citing import WORKS, MethodsWriter, sentence
from finvec.report.results import Results
from finvec.report.texts import Texts

T = TypeVar("T")
REFERENCE_WORKS = {"facebook": [WORKS["grave"]], "facebook-wiki": FASTTEXT.works, "turku": [WORKS["luotolahti"]]}
"""What the makers of each known reference ask its users to cite."""


def distinct(values: Iterable[T]) -> list[T]:
    """The values in their order, each once."""
    return list(dict.fromkeys(values))


def translated(texts: Texts, translations: Translations) -> str:
    return translations.get(texts.language, translations["en"])


def entries_of(results: Results) -> dict[str, list[Run]]:
    """The trained runs by their name in the config, which all points of a grid share."""
    entries: dict[str, list[Run]] = {}
    for run in results.runs:
        if run.point:
            entries.setdefault(run.point.model.name, []).append(run)
    return entries


def parts_of(runs: Sequence[Run]) -> list[tuple[Training, ...]]:
    """For each of the trainings that make up a model, its settings in every run."""
    return list(zip(*(run.point.model.parts() for run in runs if run.point)))


def _either(write: MethodsWriter, values: Iterable[object]) -> str:
    """As in "25, 50 or 75"."""
    return write.texts.listed([write.texts.format_field(value, "") for value in distinct(values)], "or")


def _in_force(records: Sequence[BaseModel], setting: str) -> list[float]:
    """The setting's value in each record that has it and has not turned it off."""
    values = (record.model_dump().get(setting) for record in records)
    return [value for value in values if value]


def _citing(write: MethodsWriter, phrase: str, works: Sequence[Work]) -> str:
    """As in "a GloVe model (Pennington et al., 2014)"."""
    return f"{phrase} ({'; '.join(map(write.cite, works))})" if works else phrase


def _method(write: MethodsWriter, training: Training) -> str:
    trainer = trainer_of(training)
    architecture = write.texts.word("values", training.architecture)
    phrase = translated(write.texts, trainer.description).replace("{architecture}", architecture)
    works = list(trainer.works)
    if "architecture" in trainer.defaults:
        works.append(ARCHITECTURE_WORKS[training.architecture])
    return _citing(write, phrase, works)


def _software(write: MethodsWriter, training: Training) -> str:
    trainer = trainer_of(training)
    return _citing(write, translated(write.texts, trainer.software), trainer.software_works)


def _describe_part(write: MethodsWriter, trainings: Sequence[Training]) -> str:
    """As in "a Word2vec skip-gram model with 75 dimensions, a window of 6 words and 5 epochs"."""
    features = []
    for setting in write.names_in("features"):
        values = _in_force(trainings, setting)
        if values:
            features.append(write(f"features.{setting}", count=max(values), values=_either(write, values)))
    lengths = [f"{training.min_n}–{training.max_n}" for training in trainings if training.max_n]
    if lengths:
        features.append(write("ngrams", values=_either(write, lengths)))
    return write("part", kind=_either(write, (_method(write, training) for training in trainings)), features=features)


def _describe_training(write: MethodsWriter, results: Results, runs: Sequence[Run]) -> list[str]:
    trainings = [training for part in parts_of(runs) for training in part]
    corpora = distinct(results.corpus_label(run.corpus) for run in runs)
    engines = [_software(write, training) for training in trainings]
    counts = [training.min_count for training in trainings]
    sentences = [write("trained", count=len(corpora), corpora=corpora, engines=distinct(engines))]
    if max(counts) > 1:
        sentences.append(write("min_count", values=_either(write, counts)))
    if any(run.point and run.point.model.init for run in runs):
        sentences.append(write("init"))
    seeds = len(runs) // len({(run.corpus, run.configuration) for run in runs})
    if seeds > 1:
        sentences.append(write("seeds" if all(results.card(run).seeded for run in runs) else "repeats", count=seeds))
    return sentences


def _describe_finish(write: MethodsWriter, runs: Sequence[Run]) -> list[str]:
    """What was done to the vectors after training, in all of the runs or in some."""
    options = [run.point.model.postprocessing() for run in runs if run.point]
    clauses = []
    for setting in write.names_in("finish"):
        values = _in_force(options, setting)
        if values:
            clause = write(f"finish.{setting}", values=_either(write, values))
            clauses.append(clause if len(values) == len(options) else write("in_some", clause=clause))
    return [sentence(write.texts.listed(clauses))] if clauses else []


def describe_entry(write: MethodsWriter, results: Results, name: str, runs: Sequence[Run]) -> str:
    """One model of the config, with all the values of its grid."""
    parts = [_describe_part(write, trainings) for trainings in parts_of(runs)]
    variants, label = len({run.configuration for run in runs}), results.entry_label(name)
    if len(parts) == 1:
        first = write("model", count=variants, name=label, part=parts[0])
    else:
        first = write("joined", count=variants, name=label, number=len(parts), parts="; ".join(parts))
    return " ".join([first, *_describe_training(write, results, runs), *_describe_finish(write, runs)])


def describe_references(write: MethodsWriter, results: Results) -> str:
    """The vectors that were trained elsewhere and scored here."""
    sentences = []
    for run in results.runs:
        if run.point is None:
            name = _citing(write, results.label(run.id), REFERENCE_WORKS.get(run.model, []))
            sentences.append(write("reference", name=name, source=results.references[run.model].source))
            over = results.card(run).scored_over
            if over:
                corpus = results.corpus_label(over.corpus)
                sentences.append(write.texts("notes.scored_over", count=over.candidates, corpus=corpus))
    return " ".join(sentences)


def describe_software(write: MethodsWriter, results: Results, own_version: str) -> str:
    """finvec, and the libraries that the models' cards name."""
    cards = [results.card(run) for run in results.runs if run.point]
    versions = [("finvec", own_version), *(pair for card in cards for pair in card.versions.items())]
    programs = [f"{write.texts.word('methods.programs', name)} {version}" for name, version in distinct(versions)]
    return write("software", programs=programs)
