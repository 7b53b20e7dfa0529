"""The first lines of the page: the text that was studied, the thesis, and each model."""

from collections.abc import Sequence
from datetime import date

from finvec.config.schema.study import Run
from finvec.config.trainers import trainer_of
from finvec.report.content import ReportContent
from finvec.report.methods.models import distinct, entries_of
from finvec.report.names import Names
from finvec.report.parts import Glossary, Paragraph, Part

MOST_TEXTS, MOST_NAMED_VARIANTS = 3, 3
"""More than these are counted, not named."""


def _corpora_by_text(names: Names) -> list[list[str]]:
    """The corpora that were trained on or compared, with those that are one text prepared in several ways together."""
    results = names.results
    trained_on = {run.corpus for run in results.runs if run.point}
    by_text: dict[str, list[str]] = {}
    for name, stats in results.corpora.items():
        if name in trained_on or not trained_on or results.study.drift:
            corpus = results.study.corpus(name)
            text = repr((stats.sources, corpus.path, corpus.combine, corpus.where))
            by_text.setdefault(text, []).append(name)
    return list(by_text.values())


def _text(names: Names, corpora: list[str]) -> str:
    """One text with its source and size."""
    stats = [names.results.corpora[name] for name in corpora]
    sources, sizes = [names.source(origin) for origin in stats[0].sources], [found.words.kept for found in stats]
    labels = [names.results.corpus_label(name) for name in corpora]
    if len(corpora) == 1:
        return names.texts("opening.corpus", name=labels[0], words=sizes[0], sources=sources)
    words = "–".join(distinct(names.texts.number(size) for size in (min(sizes), max(sizes))))
    key = "opening.named_versions" if len(corpora) <= MOST_NAMED_VARIANTS else "opening.versions"
    return names.texts(key, count=len(corpora), names=labels, words=words, sources=sources)


def _about(names: Names) -> str:
    """The date, and the texts with their sizes."""
    texts, results, by_text = names.texts, names.results, _corpora_by_text(names)
    sentences = [texts("opening.date", date=date.today())]
    if len(by_text) > MOST_TEXTS:
        sizes = [results.corpora[name].words.kept for corpora in by_text for name in corpora]
        sentences.append(texts("opening.corpora", count=len(by_text), least=min(sizes), most=max(sizes)))
    else:
        sentences += [_text(names, corpora) for corpora in by_text]
    if results.references and not any(run.point for run in results.runs):
        sentences.append(texts("opening.references_only"))
    return " ".join(sentences)


def _trained_model(names: Names, runs: Sequence[Run]) -> str:
    """As in "Word2vec CBOW with 100 or 300 dimensions, trained on the lemmas of news"."""
    texts, results = names.texts, names.results
    trainings = [training for run in runs if run.point for training in run.point.model.parts()]
    methods = []
    for training in trainings:
        trainer = trainer_of(training)
        architecture = texts.word("values", training.architecture) if "architecture" in trainer.defaults else ""
        methods.append(f"{trainer.title} {architecture}".strip())
    corpora = distinct(results.corpus_label(run.corpus) for run in runs)
    return texts(
        "opening.lemma_model" if all(results.card(run).has_lemmas for run in runs) else "opening.model",
        methods=distinct(methods),
        dims=texts.listed(distinct(texts.number(training.dim) for training in trainings), "or"),
        corpora=texts("opening.trained_on", count=len(corpora), names=corpora),
    )


def _models(names: Names) -> Glossary:
    """A line for each entry of the config's models, for each reference, and for each baseline."""
    texts, results, meanings = names.texts, names.results, {}
    for entry, runs in entries_of(results).items():
        labels = distinct(names.model(run.configuration_id) for run in runs)
        variants = texts("opening.variants", name=results.entry_label(entry), count=len(labels))
        meanings[", ".join(labels) if len(labels) <= MOST_NAMED_VARIANTS else variants] = _trained_model(names, runs)
    for run in results.runs:
        if run.point is None:
            makers = texts.entry("opening.makers").get(run.model)
            meanings[names.model(run.id)] = makers or texts("opening.reference")
    for baseline in results.baselines:
        meanings[names.model(baseline)] = texts("opening.baseline")
    return Glossary(meanings)


def _speaks_of_thesis(report: ReportContent) -> bool:
    has_scores = any(table.apart or table.test.known == "thesis" for table in report.tables.table1)
    return has_scores or any(answer.thesis for answer in report.results.examples.analogies)


def introduction(report: ReportContent) -> list[Part]:
    """All that a reader must be told before the finding uses its names."""
    names, texts = report.names, report.texts
    parts: list[Part] = [Paragraph(_about(names), "about"), Paragraph(texts("opening.translation"), "aside")]
    if report.results.synthetic:
        parts.append(Paragraph(texts("notes.synthetic"), "warning"))
    idea = texts("opening.idea", count=len(report.results.configurations)) if report.tables.headlines else ""
    thesis = texts("opening.thesis") if _speaks_of_thesis(report) else ""
    return [*parts, Paragraph(f"{idea} {thesis}".strip()), _models(names)]
