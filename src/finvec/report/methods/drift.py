"""How drift was tested."""

from finvec.report.methods.citing import Writer
from finvec.report.results import Results
from finvec.usage.drift.findings import MIN_PASSAGES, MOST_OCCURRENCES, MOST_PASSAGES, WINDOW


def describe_drift(write: Writer, results: Results) -> str:
    """The method once, and then what each comparison tested."""
    tested = [drift for drift in results.study.drift if results.drift[drift.name].tested]
    if not tested:
        return ""
    sentences = [write("drift", window=WINDOW, occurrences=MOST_OCCURRENCES, passages=MOST_PASSAGES)]
    for drift in tested:
        findings = results.drift[drift.name]
        sentences.append(
            write(
                "drift_pair",
                names=drift.between,
                passages=[side.passages for side in findings.sides],
                tested=len(findings.tested),
                min_count=findings.min_count,
                least=MIN_PASSAGES,
            )
        )
        if drift.words:
            sentences.append(write("drift_followed"))
    return " ".join(sentences)
