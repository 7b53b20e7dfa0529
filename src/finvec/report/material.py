"""Moved to `report.content`."""

from finvec.report.content import ReportContent as Material

__all__ = ["Material"]
