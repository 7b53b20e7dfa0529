"""The tables of a test of drift."""

from pathlib import Path

from finvec.report.drift import DriftAccount


def write_tables(account: DriftAccount, folder: Path) -> None:
    account.write_tables(folder)
