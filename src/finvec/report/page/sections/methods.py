"""The section of methods: prose to paste, the settings, and the works that the prose cites."""

from finvec import __version__
from finvec.report.content import ReportContent
from finvec.report.methods import corpora, drift, models, scoring, settings
from finvec.report.methods.citing import MethodsWriter
from finvec.report.parts import Bullets, Heading, PageSection, Paragraph, Part, Widget


def _paragraphs(write: MethodsWriter, report: ReportContent) -> list[str]:
    """The methods, in the order of the work."""
    results = report.results
    paragraphs = [corpora.describe_corpora(write, report.names)]
    paragraphs += [
        models.describe_entry(write, results, name, runs) for name, runs in models.entries_of(results).items()
    ]
    paragraphs.append(models.describe_references(write, results))
    if report.tables.headlines:
        paragraphs += [*scoring.describe_tests(write, report), scoring.describe_statistics(write, report)]
    paragraphs.append(drift.describe_drift(write, results))
    paragraphs.append(models.describe_software(write, results, __version__))
    if any(table.apart or any(line.published for line in table.lines) for table in report.tables.table1):
        paragraphs[-1] = f"{write('published')} {paragraphs[-1]}"
    return paragraphs


def methods_section(report: ReportContent) -> PageSection:
    """The prose, the works that it cites, and the tables of settings."""
    texts, results = report.texts, report.results
    rehearsal = MethodsWriter(texts)
    _paragraphs(rehearsal, report)
    write = MethodsWriter(texts, ahead=rehearsal.cited.values())
    paragraphs = _paragraphs(write, report)
    parts: list[Part] = [Paragraph(paragraph, "methods") for paragraph in paragraphs]
    parts += [Heading(texts("sections.references")), Bullets(write.references(), "references")]
    parts.append(Widget("copy-methods.html", None))
    parts += [Heading(texts("sections.settings")), settings.corpus_settings(texts, results)]
    parts.append(settings.model_settings(texts, results))
    return PageSection("methods", texts("sections.methods"), parts)
