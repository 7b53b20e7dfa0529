"""What a report is made of, whatever it is then typeset as. All text here is plain, and in the report's language."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from finvec.report.texts import Texts


class Cell(NamedTuple):
    """One value of a table."""

    text: str
    detail: str = ""
    """Small print under the text."""
    mark: str | None = None
    """`best` is set in bold, and `tied` gets a dagger."""
    numbers: tuple[float, ...] = ()
    """The numbers behind the text, which are what a CSV gets."""
    marked: tuple[int, int] | None = None
    """The start and the end of a part of the text that is highlighted, such as a word in its sentence."""

    @property
    def pieces(self) -> tuple[str, str, str]:
        """The text before the highlighted part, that part, and the text after it."""
        start, end = self.marked or (len(self.text), len(self.text))
        return self.text[:start], self.text[start:end], self.text[end:]


class Column(NamedTuple):
    """The heading of a column. Numbers are set to the right and never broken; names and text may take several lines."""

    title: str
    kind: Literal["number", "name", "text"] = "number"
    fields: tuple[str, ...] = ()
    """The CSV's headings, where a cell has several numbers."""


class TableRow(NamedTuple):
    """The first cell names the row. Rows that follow each other with one `group` stand under that heading."""

    cells: Sequence[Cell]
    group: str = ""


@dataclass(frozen=True)
class Table:
    """A table, which the page numbers and offers as CSV and LaTeX."""

    name: str
    caption: str
    columns: Sequence[Column]
    rows: Sequence[TableRow]
    notes: Sequence[str] = ()
    earlier_notes: Sequence[str] = ()
    """Notes that the page has already given. It leaves them out, but a copy of the table must stand alone."""

    @property
    def all_notes(self) -> list[str]:
        return [*self.earlier_notes, *self.notes]


@dataclass(frozen=True)
class Picture:
    """A figure that has been saved as `figures/NAME`. The page numbers it, and offers it as SVG and PNG."""

    name: str
    caption: str
    svg: bytes


@dataclass(frozen=True)
class Gallery:
    """Figures, side by side where there is room."""

    pictures: Sequence[Picture]


@dataclass(frozen=True)
class Heading:
    """A heading inside a section."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    """Running text. `style` is a class of report.css."""

    text: str
    style: str = ""


@dataclass(frozen=True)
class Bullets:
    """A list. `style` is a class of report.css."""

    lines: Sequence[str]
    style: str = ""


@dataclass(frozen=True)
class Glossary:
    """Terms, and what each means."""

    meanings: dict[str, str]


@dataclass(frozen=True)
class Widget:
    """A part with a template of its own, which gets `content` under that name."""

    template: str
    content: object


@dataclass(frozen=True)
class Details:
    """Parts that are folded away under a line on the screen. On paper they are open."""

    summary: str
    parts: Sequence["Part"]


Part = Table | Gallery | Heading | Paragraph | Bullets | Glossary | Widget | Details


@dataclass(frozen=True)
class PageSection:
    """A section of the page. One with no parts is left out."""

    name: str
    """The section's anchor in the page."""
    title: str
    parts: list[Part] = field(default_factory=list)


def number_cell(texts: Texts, value: float, places: int = 0) -> Cell:
    """A number, or a dash for NaN."""
    return Cell(texts.number(value, places), numbers=(round(value, places),))


def interval_column(texts: Texts) -> Column:
    """The column for `interval_cell`."""
    return Column(texts("columns.interval"), fields=(texts("columns.low"), texts("columns.high")))


def interval_cell(texts: Texts, low: float, high: float, places: int) -> Cell:
    """The two ends of an interval."""
    text = texts("format.interval", low=texts.number(low, places), high=texts.number(high, places))
    return Cell(text, numbers=(round(low, places), round(high, places)))


def without_empty(parts: Sequence[Part]) -> list[Part]:
    """The parts that have something to show, and the headings that still have a part under them."""

    def is_empty(part: Part) -> bool:
        match part:
            case Table(rows=content) | Gallery(content) | Bullets(content) | Glossary(content) | Paragraph(content):
                return not content
            case Details():
                return not part.parts
        return False

    kept: list[Part] = []
    for part in reversed(parts):
        if isinstance(part, Details):
            part = Details(part.summary, without_empty(part.parts))
        heads_nothing = isinstance(part, Heading) and (not kept or isinstance(kept[-1], Heading))
        if not is_empty(part) and not heads_nothing:
            kept.append(part)
    return kept[::-1]
