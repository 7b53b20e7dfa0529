"""The section of example words: maps, analogies and neighbours."""

from collections.abc import Sequence
from math import nan

from finvec.report.content import ReportContent
from finvec.report.examples import Answer, NearWord, SumAnswer
from finvec.report.parts import Cell, Column, Heading, PageSection, Part, Table, TableRow, number_cell
from finvec.report.texts import NO_NUMBER, Texts
from finvec.vectors.lookup import TOO_RARE


def _cell(texts: Texts, answer: Answer, nearest: list[NearWord]) -> Cell:
    """The words of an answer with their counts, and whether it can be trusted; or why there are none."""
    if answer.missing:
        return Cell("", texts("examples.lacks", words=answer.missing))
    words = [word if count is None else texts("examples.counted", word=word, n=count) for word, _, count in nearest]
    if isinstance(answer, SumAnswer):  # whose columns are narrow
        caution = texts("examples.rare_words", words=answer.rare)
    else:
        rare = [texts("examples.occurs", word=word, count=answer.counts[word]) for word in answer.rare]
        caution = texts("examples.too_rare", words=rare)
    return Cell(", ".join(words), answer.refusal or (caution if answer.rare else ""))


def _count_notes(texts: Texts, answers: Sequence[Answer]) -> list[str]:
    notes = [texts("examples.count_note")] if any(answer.counts for answer in answers) else []
    return notes + ([texts("examples.rare_note", least=TOO_RARE)] if any(answer.rare for answer in answers) else [])


def _analogies(report: ReportContent) -> Table:
    texts, answers = report.texts, report.results.examples.analogies
    models = list(dict.fromkeys(answer.model for answer in answers))
    by_sum: dict[str, dict[object, SumAnswer]] = {}
    for answer in answers:
        by_sum.setdefault(answer.expression, {})[answer.model] = answer
    has_published = any(answer.thesis for answer in answers)

    columns, notes = [Column(texts("columns.sum"), "name")], [texts("examples.sum_note")]
    if has_published:
        columns.append(Column(texts("columns.published_answer"), "name"))
        notes.append(texts("examples.published_note"))
    columns += [Column(report.names.model(model), "name") for model in models]
    rows = []
    for expression, by_model in by_sum.items():
        cells = [Cell(expression)]
        if has_published:
            cells.append(Cell(by_model[models[0]].thesis or NO_NUMBER))
        cells += [_cell(texts, by_model[model], by_model[model].nearest[:1]) for model in models]
        rows.append(TableRow(cells))
    return Table("analogies", texts("examples.analogies"), columns, rows, notes + _count_notes(texts, answers))


def _neighbours(report: ReportContent) -> Table:
    texts, lists = report.texts, report.results.examples.neighbours
    queries = list(dict.fromkeys(found.query for found in lists))
    rows = []
    for found in sorted(lists, key=lambda found: queries.index(found.query)):
        count = number_cell(texts, found.counts.get(found.query, nan))
        rows.append(
            TableRow([Cell(report.names.model(found.model)), count, _cell(texts, found, found.nearest)], found.query)
        )
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.query_count"))]
    columns.append(Column(texts("columns.nearest"), "text"))
    return Table("neighbours", texts("examples.neighbours"), columns, rows, _count_notes(texts, lists))


def examples_section(report: ReportContent) -> PageSection:
    """What the models said to the config's `examples`."""
    texts = report.texts
    parts: list[Part] = [
        _neighbours(report),
        _analogies(report),
        Heading(texts("sections.maps")),
        report.gallery("maps"),
    ]
    return PageSection("examples", texts("sections.examples"), parts)
