"""Test drift with no config, for `finvec drift` and `finvec.drift`."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, get_args

import pandas as pd
from filelock import FileLock

from finvec.config.drift_study import drift_study
from finvec.config.load import LoadedConfig
from finvec.errors import FinvecError, describe, suggest
from finvec.io.drafts import files_in_the_way, staged
from finvec.io.files import digest, read_record
from finvec.io.sources import find_files
from finvec.pipeline.here import plan_here, run_here, temporary_plan
from finvec.pipeline.plan import Plan
from finvec.pipeline.steps.base import Step
from finvec.progress import log
from finvec.report.drift import DriftAccount
from finvec.report.texts import texts_in
from finvec.usage import collection
from finvec.usage.drift.findings import Findings
from finvec.usage.drift.table import periods_table, words_table

NAME = "drift"
"""The start of the files' names."""
TableName = Literal["steps", "span", "periods"]


def run_drift(
    corpora: list[list[str]],
    language: str,
    settings: Mapping[str, object],
    *,
    cache: bool,
    workers: int,
    announce: Callable[[Step], None] | None = None,
) -> DriftAccount:
    """Run the study of one corpus or two. Its cautions go to the log."""
    config = drift_study(corpora, language, settings)
    with _plan(config, cache) as plan:
        step = plan.steps[plan.layout.drift(config.study.drift[0].name)]
        run_here(plan, step, workers, announce)
        findings = read_record(step.out, Findings)
    account = DriftAccount(NAME, [corpus.name for corpus in config.study.corpora], findings, texts_in("en"))
    if not findings.has_tests:  # an empty table would read as "nothing changed"
        raise FinvecError(account.summary())
    for caution in account.cautions():
        log.warning("%s", caution)
    return account


@contextmanager
def _plan(config: LoadedConfig, cache: bool) -> Iterator[Plan]:
    """A plan in the user's cache, which keeps the work on the last text, or else in a temporary folder."""
    folder = collection.cache_folder().with_name("drift")
    lock = FileLock(folder / "lock", timeout=0)
    if cache:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it will hold the user's text
            lock.acquire()
        except OSError as error:  # the home is read-only, or another test is running
            log.warning("%s. The test will be made again next time.", describe(error).rstrip("."))
    if not lock.is_locked:
        with temporary_plan(config) as plan:
            yield plan
        return
    try:
        work = folder / _name_of_text(config)
        plan = plan_here(config, work)
        for older in folder.glob("text-*"):
            if older != work:
                shutil.rmtree(older, ignore_errors=True)
        yield plan
    finally:
        lock.release()


def _name_of_text(config: LoadedConfig) -> str:
    """A name that changes with the files and how they are read. It only bounds the cache: the steps check content."""
    corpora = config.study.corpora
    files = [file for corpus in corpora for file in find_files(corpus.path or []).files]
    stamps = [(str(file.resolve()), file.stat().st_mtime_ns) for file in files]
    return f"text-{digest([stamps, [corpus.model_dump(mode='json') for corpus in corpora]])}"


def require_table(table: str) -> None:
    if table not in get_args(TableName):
        raise FinvecError(f"unknown table '{table}'. {suggest(str(table), get_args(TableName))}")


def table_of(account: DriftAccount, table: TableName) -> pd.DataFrame:
    """One of the three CSV tables. Two periods are their own whole span."""
    findings = account.for_programs
    if table == "periods":
        return periods_table(findings)
    if table == "steps":
        return words_table(findings, findings.steps)
    if not account.main:
        raise FinvecError("groups have no order, and so no span. The table `steps` compares every two of them.")
    return words_table(findings, [account.main])


def write_files(account: DriftAccount, folder: Path, replace: bool) -> None:
    """Write the tables into `folder`/tables and the figures into `folder`/figures, as a study does."""
    from finvec.report.drift_tables import write_tables
    from finvec.report.figures.drift_charts import drawings_of
    from finvec.report.figures.style import save, styled

    with staged(folder, earlier_files(folder, replace)) as draft, styled():
        write_tables(account, draft / "tables")
        for drawing in drawings_of(account):
            save(drawing.chart(drawing.table, account.texts), draft / "figures" / drawing.name, drawing.table)


def earlier_files(folder: Path, replace: bool) -> list[Path]:
    """The files of an earlier test in `folder`, which is an error unless they are to be replaced."""
    endings = (".*", "-span.csv", "-periods.csv", "-distances.*", "-word-*")
    paths = [path for kind in ("tables", "figures") for end in endings for path in folder.glob(f"{kind}/{NAME}{end}")]
    return files_in_the_way(sorted(paths), replace)
