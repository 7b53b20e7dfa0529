"""The sections on the corpora and on the training."""

from math import nan

from finvec.corpus.tokenized import CorpusStats
from finvec.report.material import Material
from finvec.report.parts import Bullets, Cell, Column, Heading, Part, Row, Section, Table, number_cell
from finvec.report.texts import NO_NUMBER, Texts

MOST_SKIPPED = 20


def _left_out(texts: Texts, name: str, stats: CorpusStats) -> list[str]:
    """The documents, words and files that did not reach a corpus, and how its files were read."""
    lines = []
    for unit, tally in (("documents", stats.pages), ("words", stats.words)):
        reasons = [f"{texts.message(reason)} {texts.number(count)}" for reason, count in tally.dropped.items()]
        if reasons:
            lines.append(texts(f"corpus.dropped_{unit}", corpus=name, reasons="; ".join(reasons)))
    for file, reason in list(stats.skipped.items())[:MOST_SKIPPED]:
        lines.append(texts("corpus.skipped", corpus=name, file=file, reason=texts.message(reason)))
    if len(stats.skipped) > MOST_SKIPPED:
        lines.append(texts("corpus.more_skipped", corpus=name, count=len(stats.skipped) - MOST_SKIPPED))
    return lines + [f"{name}: {texts.message(note)}" for note in stats.notes]


def corpus_section(material: Material) -> Section:
    """Each corpus's source and size, and what was left out of it."""
    texts, rows, left_out = material.texts, [], []
    for name, stats in material.results.corpora.items():
        sources = texts.listed([material.names.source(origin) for origin in stats.sources])
        sizes = [number_cell(texts, count) for count in (stats.pages.kept, stats.words.kept, stats.types)]
        rows.append(Row([Cell(name), Cell(sources), *sizes]))
        left_out += _left_out(texts, name, stats)
    columns = [Column(texts("columns.corpus"), "name"), Column(texts("columns.source"), "name")]
    columns += [Column(texts(f"columns.{key}")) for key in ("documents", "words", "types")]
    table = Table("corpora", texts("corpus.caption"), columns, rows)
    parts: list[Part] = [table, Heading(texts("corpus.left_out")), Bullets(left_out)]
    return Section("corpus", texts("sections.corpus", count=len(rows)), parts)


def training_section(material: Material) -> Section:
    """What each training took, and its loss where the trainer records one."""
    texts, results = material.texts, material.results
    trained = [(run, run.point.model, results.card(run)) for run in results.runs if run.point]
    has_loss = any(card.loss for _, _, card in trained)
    rows = []
    for run, model, card in trained:
        cells = [
            Cell(material.names.model(run.id)),
            Cell(model.chosen_engine or NO_NUMBER),
            number_cell(texts, card.words),
            number_cell(texts, card.threads or nan),
            number_cell(texts, card.train_seconds, 1),
        ]
        if has_loss:
            cells.append(number_cell(texts, card.loss[-1] if card.loss else nan, 3))
        rows.append(Row(cells))
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.engine"), "name")]
    columns += [Column(texts(f"columns.{key}")) for key in ("vocabulary", "threads", "seconds")]
    notes = [texts("training.engine_note")]
    if has_loss:
        columns.append(Column(texts("columns.loss")))
        notes.append(texts("training.loss_note"))
    table = Table("training", texts("training.caption"), columns, rows, notes)
    return Section("training", texts("sections.training"), [table, material.gallery("training")])
