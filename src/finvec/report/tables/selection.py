"""The config's `select`: choose a model on one section, and report it on the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from finvec.config.schema.study import REFERENCES
from finvec.errors import FinvecError, suggest
from finvec.evaluation.scores.columns import Measure, ScoreColumn
from finvec.evaluation.scores.compare import Configurations, Standing, Summary, compare
from finvec.evaluation.scores.frames import SCORE_COLUMNS, frame, score_row
from finvec.evaluation.tests.items import POOLED, Test
from finvec.report.results import Results

COLUMNS = [*SCORE_COLUMNS, "seeds", "sd", "role"]


@dataclass(frozen=True)
class Selection:
    standing: Standing
    """The candidates in the column that they were chosen on. Its verdict says how clear the choice was."""
    chosen: Summary | None
    """None if that column has no best."""
    held_out: list[Summary]
    """The chosen configuration's headline scores on the items that had no part in the choice."""


def find_section(select: str, tests: Sequence[Test]) -> tuple[Test, str]:
    """The test and section that `select` names."""
    name, _, section = select.partition("/")
    test = next(test for test in tests if test.name == name)  # the config has checked the name
    sections = test.sections()
    if test.is_pooled:
        return test, _known_section(select, test, section or POOLED, [*sections, POOLED])
    if not section and len(sections) == 1:
        return test, sections[0]
    return test, _known_section(select, test, section, sections)


def _known_section(select: str, test: Test, section: str, sections: Sequence[str]) -> str:
    if section not in sections:
        options = [f"{test.name}/{known}" for known in sections]
        raise FinvecError(f"select: '{select}' is not a section of the test {test.name}. {suggest(select, options)}")
    return section


def check_selection(select: str | None, tests: Sequence[Test]) -> None:
    """Refuse a `select` that names no section. This needs no model, so it can be done before any training."""
    if select:
        find_section(select, tests)


def _overlap(first: ScoreColumn, second: ScoreColumn) -> bool:
    """Whether two columns have items in common."""
    return first.test == second.test and (first.section == second.section or first.pooled or second.pooled)


def select_model(
    results: Results, configurations: Configurations, measures: Sequence[Measure], standings: Sequence[Standing]
) -> Selection | None:
    """The study's own models are the candidates. References are candidates only in a study that trains nothing."""
    if not results.study.select or not configurations:
        return None
    test, section = find_section(results.study.select, results.tests)
    measure = next(found for found in measures if (found.column.test, found.column.section) == (test.name, section))
    trained = {model: runs for model, runs in configurations.items() if model.corpus != REFERENCES}
    standing = compare(measure, trained or configurations)
    if standing.verdict:
        model = standing.verdict.best
    elif len(standing.scored) == 1:
        model = standing.scored[0].model
    else:
        return Selection(standing, chosen=None, held_out=[])

    others = [other for other in standings if other.column.is_headline and not _overlap(other.column, standing.column)]
    pooled_tests = {other.column.test for other in others if other.column.pooled}
    shown = [other for other in others if other.column.pooled or other.column.test not in pooled_tests]
    held_out = [summary for other in shown for summary in other.summaries if summary.model == model]
    return Selection(standing, standing.summary(model), held_out)


def selection_frame(selection: Selection) -> pd.DataFrame:
    """The chosen model's scores. If none was chosen, the candidates' show why."""
    if selection.chosen is None:
        roles = [(summary, "not chosen") for summary in selection.standing.summaries]
    else:
        roles = [(selection.chosen, "chosen on"), *((summary, "held out") for summary in selection.held_out)]
    rows = (score_row(summary) | {"seeds": summary.seeds, "sd": summary.sd, "role": role} for summary, role in roles)
    return frame(rows, COLUMNS)
