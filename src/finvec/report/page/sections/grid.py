"""The section with every pair's rank in every model. assets/grid.js draws it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from finvec.evaluation.tests.items import POOLED, Test
from finvec.report.content import ReportContent
from finvec.report.parts import PageSection, Paragraph, Part, Widget
from finvec.report.typeset.templates import latex_character
from finvec.vectors.lookup import TOO_RARE

MOST_CELLS = 50_000
"""Pairs times models. At about 100 bytes each, this keeps the page under 10 MB."""
MOST_NEIGHBOURS = 10
"""A longer list is kept only as far as its hit."""

PackedCell = list[int | None]
"""The rank, the query's count, the cause of a miss, and the neighbours. The last two are places in `Grid.words`."""


class PackedPair(NamedTuple):
    section: int
    query: str
    targets: list[str]
    cells: list[PackedCell]


class Grid(NamedTuple):
    """What assets/grid-data.js reads."""

    models: list[str]
    sections: list[str]
    short_sections: list[str]
    """Without the test's name where that is not needed, to stand under each pair."""
    words: list[str]
    pairs: list[PackedPair]
    lookups: list[list[tuple[str, str]]]
    """For each model, the words that it looked up under another spelling."""
    counts: list[dict[int, int]]
    """For each model that has counts, how often each neighbour occurred, by its place in `words`."""
    too_rare: int
    latex: dict[str, str]
    """The characters here that LaTeX writes otherwise."""


def _sample(tests: list[Test], room: int) -> Iterator[tuple[Test, list[int]]]:
    """For each test, evenly spaced places of its items. The room that a small test leaves goes to the larger ones."""
    quotas = {}
    for done, test in enumerate(sorted(tests, key=lambda test: len(test.items))):
        quotas[test.name] = min(len(test.items), room // (len(tests) - done))
        room -= quotas[test.name]
    for test in tests:
        yield test, [step * len(test.items) // quotas[test.name] for step in range(quotas[test.name])]


def _grid(report: ReportContent, tests: list[Test]) -> Grid:
    results, names, texts = report.results, report.names, report.texts
    words, sections, pairs = {"": 0}, dict[tuple[str, str], int](), []
    lookups: list[dict[str, str]] = [{} for _ in results.runs]
    counts: list[dict[int, int]] = [{} for _ in results.runs]
    for test, places in _sample(tests, MOST_CELLS // len(results.runs)):
        examined = list(results.examined(test).values())
        for place in places:
            item, cells = test.items[place], []
            for ranks, changed, counted in zip(examined, lookups, counts):
                outcome = ranks.outcomes[place]
                cause = outcome.cause_of_miss(test.top_of(item.section))
                length = MOST_NEIGHBOURS if cause else max(MOST_NEIGHBOURS, outcome.rank or 0)
                shown = [texts.word("causes", cause or ""), *outcome.neighbours[:length]]
                cells.append([outcome.rank, outcome.query_count, *(words.setdefault(w, len(words)) for w in shown)])
                counted |= {words[word]: count for word, count in zip(shown[1:], outcome.neighbour_counts)}
                changed |= {word: ranks.changed[word] for word in item.words + item.targets if word in ranks.changed}
            section = sections.setdefault((test.name, item.section), len(sections))
            pairs.append(PackedPair(section, item.words[0], item.targets, cells))

    models = [names.model(run.id) for run in results.runs]
    titles = [names.with_top(names.place(test, section), test, section) for test, section in sections]
    tests_with = Counter(section for _, section in sections)
    short_titles = [
        names.with_top(names.section(section), test, section)
        if tests_with[section] == 1 and section != POOLED
        else title
        for (test, section), title in zip(sections, titles)
    ]
    pair_words = (word for pair in pairs for word in [pair.query, *pair.targets])
    wording = [*titles, *texts.entry("script").values(), texts("grid.introduction"), *texts.entry("columns").values()]
    characters = set("→–\N{ZERO WIDTH SPACE}\N{NO-BREAK SPACE}").union(*words, *models, *pair_words, *wording)
    latex = {character: latex_character(character) for character in sorted(characters)}
    changed_latex = {character: written for character, written in latex.items() if written != character}
    spellings = [list(changed.items()) for changed in lookups]
    return Grid(models, titles, short_titles, list(words), pairs, spellings, counts, TOO_RARE, changed_latex)


def grid_section(report: ReportContent) -> PageSection:
    """The grid, if the study has a pair test and a model."""
    texts = report.texts
    tests = [test for test in report.results.tests if test.task == "pairs"]
    parts: list[Part] = []
    if tests and report.results.runs:
        grid, total = _grid(report, tests), sum(len(test.items) for test in tests)
        parts += [
            Paragraph(texts("grid.introduction"), "grid-note"),
            Paragraph(texts("grid.instructions"), "aside on-screen needs-scripts"),
        ]
        if len(grid.pairs) < total:
            parts.append(Paragraph(texts("grid.sample", kept=len(grid.pairs), total=total), "aside grid-note"))
        parts.append(Widget("grid.html", grid))
    return PageSection("pairs", texts("grid.title"), parts)
