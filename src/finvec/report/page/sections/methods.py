"""The section of methods: prose to paste, the settings, and the works that the prose cites."""

from finvec import __version__
from finvec.report.material import Material
from finvec.report.methods import corpora, drift, models, scoring, settings
from finvec.report.methods.citing import Writer
from finvec.report.parts import Bullets, Heading, Paragraph, Part, Section


def _paragraphs(write: Writer, material: Material) -> list[str]:
    """The methods, in the order of the work."""
    results = material.results
    paragraphs = [corpora.describe_corpora(write, material.names)]
    paragraphs += [
        models.describe_entry(write, results, name, runs) for name, runs in models.entries_of(results).items()
    ]
    paragraphs.append(models.describe_references(write, results))
    if material.tables.headlines:
        paragraphs += [*scoring.describe_tests(write, material), scoring.describe_statistics(write, material)]
    paragraphs.append(drift.describe_drift(write, results))
    paragraphs.append(models.describe_software(write, results, __version__))
    if any(table.apart or any(line.published for line in table.lines) for table in material.tables.table1):
        paragraphs[-1] = f"{write('published')} {paragraphs[-1]}"
    return paragraphs


def methods_section(material: Material) -> Section:
    """The prose, the works that it cites, and the tables of settings."""
    texts, results = material.texts, material.results
    rehearsal = Writer(texts)
    _paragraphs(rehearsal, material)
    write = Writer(texts, ahead=rehearsal.cited.values())
    paragraphs = _paragraphs(write, material)
    parts: list[Part] = [Paragraph(paragraph, "methods") for paragraph in paragraphs]
    parts += [Heading(texts("sections.references")), Bullets(write.references(), "references")]
    parts += [Heading(texts("sections.settings")), settings.corpus_settings(texts, results)]
    parts.append(settings.model_settings(texts, results))
    return Section("methods", texts("sections.methods"), parts)
