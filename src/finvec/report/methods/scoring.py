"""The paragraphs on the tests and on the statistics. Each sentence is there only if a score rests on it."""

from finvec.evaluation.metrics import metric_named
from finvec.evaluation.scores.columns import metrics_of
from finvec.evaluation.scores.compare import Standing, Summary
from finvec.evaluation.tests.items import Test
from finvec.report.content import ReportContent
from finvec.report.methods.citing import MethodsWriter
from finvec.report.methods.models import distinct
from finvec.report.names import Names


def _describe_test(write: MethodsWriter, names: Names, test: Test) -> str:
    """What the test is, how many items each section has, and N."""
    texts, sections = names.texts, test.sections()

    def size(count: int, section: str) -> str:
        items, top = names.items(test, count), test.top_of(section)
        return write("with_n", items=items, top=top) if test.kind.usual_top else items

    if len(sections) == 1:
        sizes = size(len(test.items), sections[0])
    elif test.is_pooled:
        sizes = write("in_categories", items=size(len(test.items), sections[0]), count=len(sections))
    else:
        counts = {section: int(test.in_section(section).sum()) for section in sections}
        sizes = texts.listed(
            [
                write("in_section", items=size(n, section), section=names.section(section))
                for section, n in counts.items()
            ]
        )
    origin = write(f"origins.{test.known}") if test.known in write.names_in("origins") else ""
    if test.training:
        learning = write("training_part", items=names.items(test, len(test.training)))
    else:
        learning = write("folds", count=test.settings["folds"]) if "folds" in test.settings else ""
    return " ".join(filter(None, [write("test", name=names.test(test.name), sizes=sizes), learning, origin]))


def describe_tests(write: MethodsWriter, report: ReportContent) -> list[str]:
    """A paragraph on how each kind of test is scored, and one on what the tests hold."""
    names, tests = report.names, report.results.tests
    rules = [] if all(test.kind.has_texts for test in tests) else [write("nearness")]
    rules += distinct(write.fill(names.task_words(test).method, test.kind.works, **test.settings) for test in tests)
    for metric in distinct(metric for test in tests for metric in metrics_of(test)):
        if method := names.metric_words(metric).method:
            rules.append(write.fill(method, metric_named(metric).works))
    if any(report.results.card(run).has_lemmas for run in report.results.runs):
        rules.append(write("lemma_lookup"))
    selection = report.tables.selection
    if selection and selection.chosen:
        column = selection.standing.column
        rules.append(
            write(
                "selection", model=names.model(selection.chosen.model), place=names.place(column.test, column.section)
            )
        )
    return [" ".join(rules), " ".join(_describe_test(write, names, test) for test in tests)]


def _is_grouped(test: Test, standing: Standing) -> bool:
    """Whether some of the column's items are not independent of each other."""
    groups = test.groups() if standing.column.pooled else test.groups()[test.in_section(standing.column.section)]
    return len(set(groups)) < len(groups)


def _interval_of(summary: Summary, is_grouped: bool) -> str:
    """The entry under `[methods.intervals]` for the way that `compare.summarise` took."""
    if summary.seeds > 1:
        return "seeds"
    statistic = summary.column.kind.statistic
    if statistic == "proportion":
        return "grouped" if is_grouped else "wilson"
    return "fisher" if statistic == "correlation" else "student"


def _comparisons_of(standing: Standing, is_grouped: bool) -> set[str]:
    """The entries under `[methods.comparisons]` for the tests behind a column's differences and marks."""
    pairs = [(comparison.model, comparison.baseline) for comparison in standing.comparisons]
    if standing.verdict:
        pairs += [(model, standing.verdict.best) for model in standing.verdict.tied + standing.verdict.beaten]
    single_runs = {summary.model for summary in standing.summaries if summary.seeds == 1}
    has_exact_test = standing.column.kind.statistic == "proportion" and not is_grouped
    return {"mcnemar" if has_exact_test and single_runs.issuperset(pair) else "paired_t" for pair in pairs}


def describe_statistics(write: MethodsWriter, report: ReportContent) -> str:
    """The intervals of the headline scores, and the tests that compared them."""
    names, results = report.names, report.results
    tests_by_interval: dict[str, list[str]] = {}
    comparisons: set[str] = set()
    for standing in report.tables.headlines:
        is_grouped = _is_grouped(names.test_named(standing.column.test), standing)
        comparisons |= _comparisons_of(standing, is_grouped)
        for summary in standing.scored:
            tests_by_interval.setdefault(_interval_of(summary, is_grouped), []).append(names.test(standing.column.test))
    if not tests_by_interval:
        return ""

    sentences = [write("level")]
    for interval in ("wilson", "grouped", "fisher", "student", "seeds"):
        if interval in tests_by_interval:
            tests = distinct(tests_by_interval[interval])
            sentences.append(write(f"intervals.{interval}", count=len(tests), tests=tests))
    if comparisons:
        sentences.append(write("compared"))
        sentences += [write(f"comparisons.{method}", count=len(comparisons)) for method in sorted(comparisons)]
        sentences.append(write("holm_baseline" if results.study.baseline else "holm"))
    if any(len(runs) == 1 and runs[0].point for runs in results.configurations.values()):
        sentences.append(write("one_seed"))
    return " ".join(sentences)
