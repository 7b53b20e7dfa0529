"""The kinds of test. Each is a module here with a `TASK`, and a line in `TASKS` of config/schema/tests.py.

docs/scores.md shows how to add one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from finvec.config.known import Work
from finvec.evaluation.outcomes import Outcome, Protocol

if TYPE_CHECKING:
    from finvec.evaluation.examiner import Examiner
    from finvec.evaluation.tests.items import Test


class TaskWords(NamedTuple):
    """What the report says of a kind of test, in one language."""

    title: str
    """As in "word pairs"."""
    items: tuple[str, str]
    """What follows the number of items when it is one, and when it is more."""
    note: str
    """A sentence or two under the table of scores, which explain what is scored."""
    method: str
    """Sentences for the methods. `{cite[KEY]}` cites one of the task's `works`, and `{KEY}` is one of its settings."""
    finding: str = ""
    """One model's score as a sentence, with `{model}`, `{score}`, `{n}` and `{interval}`. There is a plain default."""
    known: str = ""
    """The note on the column of known items, unless the other items simply count as misses."""
    score: str = ""
    """The heading of the score, unless it is the metric's own."""


@dataclass(frozen=True)
class Task:
    """A kind of test: how its files are read, what a model is asked, and how that is scored and described."""

    examine: Callable[["Examiner", "Test"], Iterable[Outcome]]
    """Gives an outcome for each item, in their order. A rank of 1 under the protocol `thesis` is a hit."""
    words: Mapping[str, TaskWords]
    """By language. One that is missing gets the English."""
    read: str | Callable[["Test", Sequence[Path], list[str]], None] = "pairs"
    """The kind of list that its files are: `pairs`, `similarity` or `analogy`. Or else a function that fills in an
    empty test, from the files and the config's `columns`."""
    metric: str = "accuracy"
    """The metric of Table 1."""
    usual_top: Callable[[str], int] | None = None
    """N by the section's name, unless the config sets it. Without this, only the first answer counts."""
    pools_sections: bool = False
    """Whether sections are categories, which Table 1 scores together."""
    has_texts: bool = False
    """Whether the items are running text, and not words to look up."""
    protocols: Callable[["Examiner"], list[Protocol]] = lambda model: []
    """The protocols that `examine` ranks under, besides `thesis`."""
    baselines: Mapping[str, Callable[["Test", bool], Iterable[Outcome]]] = field(default_factory=dict)
    """Methods without word vectors, which always stand beside the models. They get the test and `Examiner.details`."""
    works: Mapping[str, Work] = field(default_factory=dict)

    def words_in(self, language: str) -> TaskWords:
        return self.words.get(language, self.words["en"])


def task_named(name: str) -> Task:
    return import_module(f"{__name__}.{name}").TASK
