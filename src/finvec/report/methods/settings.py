"""The tables of every setting in force, which the methods text leaves out."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import BaseModel

from finvec.config.schema.tokens import TokenOptions
from finvec.config.schema.training import Training
from finvec.config.trainers import OWN_SETTINGS, trainer_for, trainer_of
from finvec.report.methods.models import distinct, entries_of, parts_of, translated
from finvec.report.parts import Cell, Column, Table, TableRow
from finvec.report.results import Results
from finvec.report.texts import NO_NUMBER, Texts


def setting_title(texts: Texts, key: str) -> str:
    """What the report calls a setting of the config."""
    return translated(texts, OWN_SETTINGS[key].title) if key in OWN_SETTINGS else texts.word("settings", key)


def _value(texts: Texts, key: str, value: object) -> str:
    if key == "method":
        return trainer_for(str(value)).title
    if key == "engine":
        return str(value)
    if isinstance(value, bool):
        return texts("format.true" if value else "format.false")
    return texts.word("values", value) if isinstance(value, str) else texts.format_field(value, "")


def _in_force(record: BaseModel) -> Mapping[str, object]:
    """The record's settings, less a seed that nothing uses."""
    is_unsampled = isinstance(record, TokenOptions) and not record.max_words
    is_unseeded = isinstance(record, Training) and not trainer_of(record).seeded
    return record.model_dump(exclude={"seed"} if is_unsampled or is_unseeded else None)


def _rows(texts: Texts, columns: Sequence[Sequence[BaseModel]], group: str = "") -> Iterator[TableRow]:
    """A row for each setting that some column has. A column is several records where a grid varies them."""
    dumps = [[_in_force(record) for record in column] for column in columns]
    for key in distinct(key for column in dumps for dump in column for key in dump):
        values = [
            distinct(_value(texts, key, dump[key]) for dump in column if dump.get(key) is not None) for column in dumps
        ]
        if any(values):
            title = setting_title(texts, key)
            cells = [Cell(texts.listed(found, "or") or NO_NUMBER) for found in values]
            yield TableRow([Cell(title, "" if title == key else key), *cells], group)


def _table(texts: Texts, name: str, titles: Sequence[str], rows: list[TableRow]) -> Table:
    columns = [Column(texts("columns.setting"), "text"), *(Column(title, "name") for title in titles)]
    return Table(f"{name}-settings", texts(f"methods.{name}_settings"), columns, rows)


def corpus_settings(texts: Texts, results: Results) -> Table:
    """The token options, with a column for each corpus of the config."""
    entries: dict[str, list[BaseModel]] = {}
    for name, stats in results.corpora.items():
        entries.setdefault(results.study.corpus(name).entry, []).append(stats.options)
    rows = list(_rows(texts, list(entries.values())))
    return _table(texts, "corpus", [results.corpus_label(name) for name in entries], rows)


def model_settings(texts: Texts, results: Results) -> Table:
    """The settings of training and of what follows it, with a column for each model of the config."""
    entries = entries_of(results)
    parts = [parts_of(runs) for runs in entries.values()]
    rows: list[TableRow] = []
    for at in range(max(map(len, parts), default=0)):
        columns = [of_entry[at] if at < len(of_entry) else () for of_entry in parts]
        rows += _rows(texts, columns, texts("methods.part_settings", count=at + 1))
    finishes = [[run.point.model.postprocessing() for run in runs if run.point] for runs in entries.values()]
    if any(finish.model_dump(exclude_defaults=True) for column in finishes for finish in column):
        rows += _rows(texts, finishes, texts("methods.finish_settings"))
    return _table(texts, "model", [results.entry_label(name) for name in entries], rows)
