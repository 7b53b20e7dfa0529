"""The sections on the corpora and on the training."""

from collections.abc import Mapping
from math import nan

from finvec.corpus.tokenized import CorpusStats
from finvec.report.content import ReportContent
from finvec.report.methods.citing import sentence
from finvec.report.parts import Cell, Column, Glossary, Heading, PageSection, Part, Table, TableRow, number_cell
from finvec.report.texts import NO_NUMBER, Texts

MOST_SKIPPED = 20


def _counted(texts: Texts, counts: Mapping[str, int]) -> list[str]:
    """Each reason with its count, the commonest first."""
    ordered = sorted(counts, key=lambda reason: -counts[reason])
    return [texts("corpus.reason", reason=texts.message(reason), n=counts[reason]) for reason in ordered]


def _skipped(texts: Texts, skipped: Mapping[str, str]) -> str:
    """The files that were passed over, by their reason."""
    by_reason: dict[str, list[str]] = {}
    for file, reason in list(skipped.items())[:MOST_SKIPPED]:
        by_reason.setdefault(reason, []).append(file)
    groups = [f"{texts.listed(files)} ({texts.message(reason)})" for reason, files in by_reason.items()]
    said = texts("corpus.skipped", count=len(skipped), files="; ".join(groups))
    unnamed = len(skipped) - MOST_SKIPPED
    return f"{said} {texts('corpus.more_skipped', count=unnamed)}" if unnamed > 0 else said


def _preparation(texts: Texts, stats: CorpusStats) -> str:
    """A paragraph on what did not reach a corpus, what was mended in it, and how its files were read."""
    sentences = []
    for unit, tally in (("documents", stats.pages), ("words", stats.words)):
        if dropped := sum(tally.dropped.values()):
            reasons = texts("corpus.reasons", count=len(tally.dropped), reasons=_counted(texts, tally.dropped))
            sentences.append(texts(f"corpus.dropped_{unit}", count=dropped, total=tally.kept + dropped, why=reasons))
    if stats.mended:
        mended = [f"{texts.message(kind)} ({texts.number(count)})" for kind, count in stats.mended.items()]
        sentences.append(texts("corpus.mended", kinds=mended))
    if stats.skipped:
        sentences.append(_skipped(texts, stats.skipped))
    return " ".join(sentences + [sentence(texts.message(note).replace("`", "")) for note in stats.notes])


def corpus_section(report: ReportContent) -> PageSection:
    """Each corpus's source and size, and what was left out of it."""
    texts, rows = report.texts, []
    prepared_alike: dict[str, list[str]] = {}
    for name, stats in report.results.corpora.items():
        label = report.results.corpus_label(name)
        sources = texts.listed([report.names.source(origin) for origin in stats.sources])
        sizes = [number_cell(texts, count) for count in (stats.pages.kept, stats.words.kept, stats.types)]
        rows.append(TableRow([Cell(label), Cell(sources), *sizes]))
        prepared_alike.setdefault(_preparation(texts, stats), []).append(label)
    columns = [Column(texts("columns.corpus"), "name"), Column(texts("columns.source"), "name")]
    columns += [Column(texts(f"columns.{key}")) for key in ("documents", "words", "types")]
    table = Table("corpora", texts("corpus.caption"), columns, rows)
    accounts = {texts.listed(labels): account for account, labels in prepared_alike.items() if account}
    parts: list[Part] = [table, Heading(texts("corpus.left_out")), Glossary(accounts)]
    return PageSection("corpus", texts("sections.corpus", count=len(rows)), parts)


def training_section(report: ReportContent) -> PageSection:
    """What each training took, and its loss where the trainer records one."""
    texts, results = report.texts, report.results
    trained = [(run, run.point.model, results.card(run)) for run in results.runs if run.point]
    has_loss = any(card.loss for _, _, card in trained)
    rows = []
    for run, model, card in trained:
        cells = [
            Cell(report.names.model(run.id)),
            Cell(model.chosen_engine or NO_NUMBER),
            number_cell(texts, card.words),
            number_cell(texts, card.threads or nan),
            number_cell(texts, card.train_seconds, 1),
        ]
        if has_loss:
            cells.append(number_cell(texts, card.loss[-1] if card.loss else nan, 3))
        rows.append(TableRow(cells))
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.engine"), "name")]
    columns += [Column(texts(f"columns.{key}")) for key in ("vocabulary", "threads", "seconds")]
    notes = [texts("training.engine_note")]
    if has_loss:
        columns.append(Column(texts("columns.loss")))
        notes.append(texts("training.loss_note"))
    table = Table("training", texts("training.caption"), columns, rows, notes)
    return PageSection("training", texts("sections.training"), [table, report.gallery("training")])
