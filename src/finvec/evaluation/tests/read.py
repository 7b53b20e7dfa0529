"""Read a test from its files, whatever their kind."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from finvec.config.known import KNOWN_TESTS
from finvec.config.messages import explained
from finvec.config.schema.tests import Test as TestSettings
from finvec.corpus.tokens.tokenizer import normalize
from finvec.demo import DEMO_PAIRS
from finvec.errors import FinvecError
from finvec.evaluation.tests.items import Test
from finvec.evaluation.tests.lists import read_category, read_list
from finvec.evaluation.tests.published import make_intrusions, read_multisimlex, read_wiktionary
from finvec.io.decoding import read_typed_text
from finvec.io.files import checksum, reading
from finvec.io.lists.sheets import OTHER_FORMATS, WORKBOOK_SUFFIXES
from finvec.io.sources import find_files
from finvec.progress import log

THESIS_NOTE = (
    "The author's file holds 71 synonym pairs, though the thesis counts 75, and six misspelt words "
    "(jouekkue, aikasempi, jeestat, maaa, kaitsa, porche). It is scored as it is."
)
_WORDNET_ROW = re.compile(r"\d{8}-\w\t(\w+:)?lemma\t")


def _category(path: Path) -> str:
    return re.sub(r"^(ANA|INTR)_", "", path.name.partition(".")[0])


def _known(files: Sequence[Path]) -> str | None:
    sums = set()
    for file in files:
        with reading(file):
            sums.add(checksum(file))
    if sums == {checksum(DEMO_PAIRS)}:
        return "demo"
    return next((name for name, known in KNOWN_TESTS.items() if sums <= set(known.files.values())), None)


def _read_intrusion(files: Sequence[Path], name: str, columns: list[str] | None) -> Test:
    categories: dict[str, list[str]] = defaultdict(list)
    skipped = []
    for file in files:
        words, notes = read_category(file, columns)
        categories[_category(file)] += words
        skipped += notes
    items, notes = make_intrusions(files[0], categories)
    return Test(name, "intrusion", items, skipped + notes)


def _read_published(file: Path, name: str) -> Test | None:
    """The test in a file of Multi-SimLex's or the Open Multilingual Wordnet's own format."""
    if file.suffix.lower() in WORKBOOK_SUFFIXES + OTHER_FORMATS:
        return None
    lines = read_typed_text(file).split("\n")
    if "SIMLEX_IDS" in lines[0]:
        return Test(name, "similarity", *read_multisimlex(file, lines))
    if any(_WORDNET_ROW.match(line) for line in lines[:20]):
        return Test(name, "pairs", *read_wiktionary(file, lines))
    return None


def _read_lists(
    files: Sequence[Path], name: str, task: str | None, columns: list[str] | None, known: str | None
) -> Test:
    test = Test(name, "", [])
    for file in files:
        section = _category(file) if len(files) > 1 else "all"
        listed = read_list(file, task, columns, section, mend_dates=known == "finnsim")
        if test.task not in ("", listed.task):
            raise FinvecError(
                f"{file}: its task is {listed.task}, but that of {files[0].name} is {test.task}. "
                "Make them separate tests, or set `task` (--task)."
            )
        test.task = listed.task
        test.items += listed.items
        test.notes += listed.notes
        if columns or not known:  # there is no doubt about how a known test is read
            test.notes.append(listed.reading)
    return test


def read_test(
    files: Sequence[Path], name: str, task: str | None = None, top: int | None = None, columns: list[str] | None = None
) -> Test:
    """The test in `files`, which are its sections if there are several.

    `columns` holds header names or numbers from 1, in the order of the task's row.
    """
    known = _known(files)
    columns = [normalize(column).strip() for column in columns or []]
    if task == "intrusion" or name == "finsemevl-intrusion" or all(file.name.startswith("INTR_") for file in files):
        test = _read_intrusion(files, name, columns)
    else:
        published = _read_published(files[0], name) if len(files) == 1 and not columns else None
        test = published or _read_lists(files, name, task, columns, known)
    if not test.items:
        raise FinvecError(f"{files[0]}: holds no test items")
    test.top, test.known = top, known
    if known == "thesis":
        test.notes.append(THESIS_NOTE)
    if known:
        test.notes.append(KNOWN_TESTS[known].credit + ".")
    return test


def open_test(patterns: Sequence[str], task: str | None, top: int | None, columns: list[str]) -> Test:
    """The test in some files, folders or globs, outside a study. How it was read is said on standard error."""
    name = Path(patterns[0]).stem if patterns else ""
    with explained("the test"):
        settings = TestSettings.model_validate({"name": "test", "path": "given", "task": task, "top": top})
    found = find_files(patterns)
    found.log_skipped()
    test = read_test(found.files, name, settings.task, settings.top, columns or None)
    for note in test.notes:
        log.warning("note: %s", note)
    return test
