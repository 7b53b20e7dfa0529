"""The section on words that rose, fell or changed."""

from finvec.report.content import ReportContent
from finvec.report.drift import DriftAccount, drift_accounts
from finvec.report.drift_tables import main_tables, overview_table, timeline_table
from finvec.report.figures.drift_charts import timeline_names
from finvec.report.parts import Details, Heading, PageSection, Paragraph, Part, without_empty


def _parts(account: DriftAccount, report: ReportContent) -> list[Part]:
    """The result and its limits, the figures, the tables, and lastly each followed or leading word."""
    findings = account.stored
    parts: list[Part] = [Heading(account.title()), Paragraph(account.summary())]
    parts.append(Paragraph(f"{account.extent()} {account.tally()}", "aside"))
    parts += [Paragraph(caution, "warning") for caution in account.cautions()]
    parts += [report.gallery(account.name), *main_tables(account)]
    if len(findings.steps) > 1:
        parts.append(overview_table(account))
    if timelines := timeline_names(account):
        parts.append(Heading(account.say("timelines_in_time" if findings.division.is_ordered else "timelines")))
    for name, timeline in timelines.items():
        label = account.say("followed_word", word=timeline.word) if timeline.followed else timeline.word
        parts.append(Details(label, without_empty([report.gallery(name), timeline_table(account, timeline, name)])))
    return parts


def drift_section(report: ReportContent) -> PageSection:
    parts = [part for account in drift_accounts(report.results) for part in _parts(account, report)]
    if parts:
        parts.insert(0, Paragraph(report.texts("drift.idea")))
    return PageSection("drift", report.texts("sections.drift"), parts)
