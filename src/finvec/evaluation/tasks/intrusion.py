"""The odd word out: is the intruder the farthest from the mean of a set, as in gensim's `doesnt_match`?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from finvec.evaluation.examiner import Examiner
from finvec.evaluation.outcomes import Outcome
from finvec.evaluation.tasks import Task, TaskWords
from finvec.evaluation.tests.items import Test, section_of
from finvec.evaluation.tests.lists import read_category
from finvec.evaluation.tests.published import make_intrusions


def _read(test: Test, files: Sequence[Path], columns: list[str]) -> None:
    """Each file lists the words of one category."""
    categories: dict[str, list[str]] = defaultdict(list)
    for file in files:
        words, skipped = read_category(file, columns)
        categories[section_of(file)] += words
        test.notes += skipped
    test.items, notes = make_intrusions(files[0], categories)
    test.notes += notes


def _examine(model: Examiner, test: Test) -> Iterator[Outcome]:
    for item in test.items:
        units = model.units(item.words)
        if units is None:
            yield Outcome(covered=False)
        else:
            fit = units @ units.mean(0)
            intruders_fit = fit[-1]
            yield Outcome(covered=True, ranks={"thesis": int(np.count_nonzero(fit <= intruders_fit))})


TASK = Task(
    examine=_examine,
    read=_read,
    pools_sections=True,
    words={
        "en": TaskWords(
            title="odd words out",
            items=("set of words", "sets of words"),
            note="A set has words of one category and one odd word. It is a hit if the odd word is the farthest "
            "from the mean of the set.",
            method="A set of words was a hit if its odd word was the farthest from the mean of the set, and one with "
            "a word that the model lacks was a miss.",
            finding="The model {model} picked the odd word out of {score} of {n} sets ({interval}).",
        ),
        "fi": TaskWords(
            title="sanajoukot",
            items=("sanajoukko", "sanajoukkoa"),
            note="Sanajoukossa on saman luokan sanoja ja yksi joukkoon kuulumaton. Se on osuma, jos tuo sana on "
            "kauimpana joukon keskiarvosta.",
            method="Sanajoukko oli osuma, jos siihen kuulumaton sana oli kauimpana joukon keskiarvosta, ja huti, jos "
            "malli ei tuntenut sen sanoja.",
            finding="Malli {model} ratkaisi {n} sanajoukosta {score} eli löysi joukkoon kuulumattoman sanan "
            "({interval}).",
        ),
    },
)
