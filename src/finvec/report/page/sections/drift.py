"""The section on words that two corpora use differently."""

from finvec.report.content import ReportContent
from finvec.report.drift import drift_accounts
from finvec.report.parts import Heading, Paragraph, Part, Section


def drift_section(report: ReportContent) -> Section:
    """For each pair of corpora: the result, its limits, the figure, and the tables of words and of sentences."""
    parts: list[Part] = []
    for account in drift_accounts(report.results):
        parts += [Heading(account.say("title")), Paragraph(account.summary())]
        parts += [Paragraph(caution, "warning") for caution in account.cautions()]
        parts += [report.gallery(account.name), account.word_table(), account.example_table()]
    if parts:
        parts.insert(0, Paragraph(report.texts("drift.idea")))
    return Section("drift", report.texts("sections.drift"), parts)
