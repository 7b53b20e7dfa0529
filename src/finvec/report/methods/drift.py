"""How drift was tested."""

from finvec.report.drift import drift_accounts
from finvec.report.methods.citing import MethodsWriter
from finvec.report.results import Results
from finvec.usage.drift import findings as method


def describe_drift(write: MethodsWriter, results: Results) -> str:
    """The method once, and then what each test compared."""
    accounts = [account for account in drift_accounts(results) if account.stored.has_tests]
    if not accounts:
        return ""
    sentences = [
        write("change.repeats", phrase=method.SET_PHRASE),
        write("change.rates", documents=method.FEWEST_USES, ratio=method.LEAST_RATIO),
        write("change.use", window=method.WINDOW, occurrences=method.MOST_OCCURRENCES, passages=method.MOST_PASSAGES),
    ]
    for account in accounts:
        findings = account.findings
        names = [period.name for period in findings.periods]
        if findings.span:
            halves = findings.side_names(findings.span)
            sentences.append(write("change.periods", corpus=account.corpus_labels[0], count=len(names), halves=halves))
        else:
            sentences.append(write("change.groups", names=names))
        counts = sorted({comparison.min_count for comparison in findings.comparisons})
        least = "–".join(dict.fromkeys(map(str, (counts[0], counts[-1]))))
        sentences.append(write("change.tested", min_count=least, passages=method.MIN_PASSAGES))
    if any(timeline.followed for account in accounts for timeline in account.stored.timelines):
        sentences.append(write("change.followed", uses=method.FEWEST_USES))
    if any(comparison.most_differ for account in accounts for comparison in account.stored.comparisons):
        sentences.append(write("change.excess", excess=method.LEAST_EXCESS))
    return " ".join(sentences)
