"""The section of example words: maps, analogies and neighbours."""

from finvec.report.examples import Answer, SumAnswer
from finvec.report.material import Material
from finvec.report.parts import Cell, Column, Heading, Part, Row, Section, Table
from finvec.report.texts import NO_NUMBER, Texts


def _cell(texts: Texts, answer: Answer, words: list[str]) -> Cell:
    """The words of an answer, or why there are none."""
    if answer.missing:
        return Cell("", texts("examples.lacks", words=answer.missing))
    return Cell(", ".join(words), answer.refusal)


def _analogies(material: Material) -> Table:
    texts, answers = material.texts, material.results.examples.analogies
    models = list(dict.fromkeys(answer.model for answer in answers))
    by_sum: dict[str, dict[object, SumAnswer]] = {}
    for answer in answers:
        by_sum.setdefault(answer.expression, {})[answer.model] = answer
    has_published = any(answer.thesis for answer in answers)

    columns, notes = [Column(texts("columns.sum"), "name")], [texts("examples.sum_note")]
    if has_published:
        columns.append(Column(texts("columns.published_answer"), "name"))
        notes.append(texts("examples.published_note"))
    columns += [Column(material.names.model(model), "name") for model in models]
    rows = []
    for expression, by_model in by_sum.items():
        cells = [Cell(expression)]
        if has_published:
            cells.append(Cell(by_model[models[0]].thesis or NO_NUMBER))
        cells += [_cell(texts, by_model[model], by_model[model].answers[:1]) for model in models]
        rows.append(Row(cells))
    return Table("analogies", texts("examples.analogies"), columns, rows, notes)


def _neighbours(material: Material) -> Table:
    texts, lists = material.texts, material.results.examples.neighbours
    queries = list(dict.fromkeys(found.query for found in lists))
    rows = []
    for found in sorted(lists, key=lambda found: queries.index(found.query)):
        words = [neighbour.word for neighbour in found.neighbours]
        rows.append(Row([Cell(material.names.model(found.model)), _cell(texts, found, words)], found.query))
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.nearest"), "text")]
    return Table("neighbours", texts("examples.neighbours"), columns, rows)


def examples_section(material: Material) -> Section:
    """What the models said to the config's `examples`."""
    texts = material.texts
    parts: list[Part] = [
        _neighbours(material),
        _analogies(material),
        Heading(texts("sections.maps")),
        material.gallery("maps"),
    ]
    return Section("examples", texts("sections.examples"), parts)
