"""Read a test from its files, whatever their kind."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from finvec.config.known import KNOWN_TESTS
from finvec.config.messages import explained
from finvec.config.schema.tests import TASKS, TestEntry
from finvec.demo import DEMO_PAIRS
from finvec.errors import FinvecError
from finvec.evaluation.tasks import task_named
from finvec.evaluation.tests.items import POOLED, Test, section_of
from finvec.evaluation.tests.labelled import has_usual_header
from finvec.evaluation.tests.lists import read_list
from finvec.evaluation.tests.published import read_multisimlex, read_wiktionary
from finvec.io.decoding import normalize, read_typed_text
from finvec.io.files import checksum, reading
from finvec.io.lists.sheets import OTHER_FORMATS, WORKBOOK_SUFFIXES
from finvec.io.notes import Note
from finvec.io.sources import find_files
from finvec.progress import log

THESIS_NOTE = Note.of(
    "thesis_file",
    "The author's file holds 71 synonym pairs, though the thesis counts 75, and six misspelt words ({words}). "
    "It is scored as it is.",
    words="jouekkue, aikasempi, jeestat, maaa, kaitsa, porche",
)
_WORDNET_ROW = re.compile(r"\d{8}-\w\t(\w+:)?lemma\t")
WORDNET_ROW_WITHIN = 20
"""Lines, so that a licence may stand above the first row."""


def _known(files: Sequence[Path]) -> str | None:
    """The known test that the files are of, by their checksums."""
    sums = set()
    for file in files:
        with reading(file):
            sums.add(checksum(file))
    if sums == {checksum(DEMO_PAIRS)}:
        return "demo"
    return next((name for name, known in KNOWN_TESTS.items() if sums <= set(known.files.values())), None)


def _implied_task(files: Sequence[Path], name: str) -> str | None:
    """The task of files that are not lists of words, if their names or their header show it."""
    if all(file.name.startswith("INTR_") for file in files):
        return "intrusion"
    if name in KNOWN_TESTS:
        return KNOWN_TESTS[name].task
    return "classification" if has_usual_header(files[0]) else None


def _read_published(test: Test, file: Path) -> bool:
    """Fill in the test from a file of Multi-SimLex's or the Open Multilingual Wordnet's own format, if it is one."""
    if file.suffix.lower() in WORKBOOK_SUFFIXES + OTHER_FORMATS:
        return False
    lines = read_typed_text(file).split("\n")
    if "SIMLEX_IDS" in lines[0]:
        test.task = "similarity"
        test.items, test.notes = read_multisimlex(file, lines)
    elif any(_WORDNET_ROW.match(line) for line in lines[:WORDNET_ROW_WITHIN]):
        test.task = "pairs"
        test.items, test.notes = read_wiktionary(file, lines)
    return bool(test.task)


def _read_lists(test: Test, files: Sequence[Path], columns: list[str], list_kind: str | None) -> None:
    """Fill in the test and its task from lists. Unless `list_kind` says what they hold, their columns do."""
    if len(files) == 1 and not columns and _read_published(test, files[0]):
        return
    for file in files:
        section = section_of(file) if len(files) > 1 else POOLED
        listed = read_list(file, list_kind, columns, section, mend_dates=test.known == "finnsim")
        if test.task not in ("", listed.task):
            raise FinvecError(
                f"{file}: its task is {listed.task}, but that of {files[0].name} is {test.task}. "
                "Make them separate tests, or set `task` (--task)."
            )
        test.task = listed.task
        test.items += listed.items
        test.notes += listed.notes
        if columns or not test.known:  # there is no doubt about how a known test is read
            test.notes.append(listed.reading)


def read_test(
    files: Sequence[Path],
    name: str,
    task: str | None = None,
    top: int | None = None,
    columns: list[str] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Test:
    """The test in `files`, which are its sections or parts if there are several.

    `columns` holds header names or numbers from 1, in the order of the task's row. `settings` are the task's own.
    """
    test = Test(name, "", [], top=top, known=_known(files))
    columns = [normalize(column).strip() for column in columns or []]
    task = task or _implied_task(files, test.known or name)
    test.settings = {**TASKS.get(task or "", {}), **(settings or {})}
    read = task_named(task).read if task else None
    if callable(read):
        read(test, files, columns)
    else:
        _read_lists(test, files, columns, read)
    if task and test.task in ("", read):  # a published file stays of its own kind
        test.task = task
    if not test.items:
        raise FinvecError(f"{files[0]}: holds no test items")
    if test.known == "thesis":
        test.notes.append(THESIS_NOTE)
    if test.known:
        known = KNOWN_TESTS[test.known]
        test.notes += filter(None, [known.note, f"{known.credit}."])
    return test


def open_test(patterns: Sequence[str], task: str | None, top: int | None, columns: list[str]) -> Test:
    """The test in some files, folders or globs, outside a study. How it was read is said on standard error."""
    name = Path(patterns[0]).stem if patterns else ""
    with explained("the test"):
        settings = TestEntry.model_validate({"name": "test", "path": "given", "task": task, "top": top})
    found = find_files(patterns)
    found.log_skipped()
    test = read_test(found.files, name, settings.task, settings.top, columns or None)
    for note in test.notes:
        log.warning("note: %s", note)
    return test
