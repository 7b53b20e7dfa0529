"""Follow words period by period: those that the user chose, and those that lead the findings."""

from collections.abc import Sequence

from finvec.corpus.lemmas.lemmatize import RULES
from finvec.progress import progress
from finvec.usage.drift.compare import Pair, with_verdict
from finvec.usage.drift.divided import DividedText
from finvec.usage.drift.findings import KINDS, Finding, Findings, Point, SideComparison, Timeline
from finvec.usage.drift.shuffles import Distance
from finvec.usage.drift.trends import count_interval
from finvec.vectors.card import Card
from finvec.vectors.lookup import Lexicon

LEADING_IN_STEPS, LEADING_IN_SPAN = 3, 2
"""How many words of each kind are followed unasked."""
ABSENT = -1
"""The number of a word that the text lacks."""


def follow_words(divided: DividedText, tested: Findings, words: Sequence[str], with_names: bool = False) -> Findings:
    """The findings of the test, with a row for each of `words` in every comparison, and with timelines."""
    findings = tested.model_copy(update={"with_names": with_names})
    followed = _looked_up(divided, words)
    numbers = {word: _number(divided, word) for word in [*followed, *_leading_words(findings)]}

    comparisons, distances = [], {}
    for comparison in progress("follow words", len(findings.comparisons), " pairs", iterable=findings.comparisons):
        pair = Pair(divided, *comparison.sides)
        comparisons.append(_with_rows(comparison, pair, {word: numbers[word] for word in followed}))
        first, second = comparison.sides
        if second == [first[0] + 1] and (findings.division.is_ordered or len(findings.periods) == 2):
            distances[second[0]] = {word: pair.distance(number) for word, number in numbers.items()}

    by_period = [_points(divided, period, numbers, distances.get(period, {})) for period in range(len(divided.sides))]
    timelines = [
        Timeline(word=word, followed=word in followed, points=[points[word] for points in by_period])
        for word in numbers
    ]
    span = comparisons.pop() if findings.span else None
    return findings.model_copy(update={"steps": comparisons, "span": span, "timelines": timelines})


def _looked_up(divided: DividedText, words: Sequence[str]) -> list[str]:
    """The words as the corpus writes them. They are looked up as in a model, so `Koirien` is the lemma `koira`."""
    corpus = divided.corpus
    card = Card(language=corpus.stats.language, tokens=corpus.stats.options, versions=RULES)
    lexicon = Lexicon(corpus.vocabulary()[0], card, corpus.forms)
    return list(dict.fromkeys(lexicon.resolve(word).word for word in words))


def _number(divided: DividedText, word: str) -> int:
    number = divided.text.words.find(word)
    return ABSENT if number is None else number


def _leading_words(findings: Findings) -> list[str]:
    leading = []
    for kind in KINDS:
        if findings.span:
            leading += findings.leading([findings.span], kind)[:LEADING_IN_SPAN]
        leading += findings.leading(findings.steps, kind)[:LEADING_IN_STEPS]
    return [finding.word for finding, _ in leading]


def _with_rows(comparison: SideComparison, pair: Pair, followed: dict[str, int]) -> SideComparison:
    """A followed word's use is tested even below `min_count`. That changes no other word's result."""
    rows = {finding.word: finding for finding in comparison.words}
    untested = {word: number for word, number in followed.items() if word not in rows or not rows[word].outcome}
    for word, number in untested.items():
        if number == ABSENT:
            rows[word] = Finding(word=word)
        else:
            (finding,) = pair.findings([number], {number}, comparison.tested)
            rows[word] = with_verdict(finding, comparison.most_differ)
    for word in followed:
        rows[word] = rows[word].model_copy(update={"followed": True})
    return comparison.model_copy(update={"words": list(rows.values())})


def _points(
    divided: DividedText, period: int, numbers: dict[str, int], distances: dict[str, Distance | None]
) -> dict[str, Point]:
    side = divided.sides[period]
    neighbours = divided.neighbours(numbers.values(), side)
    points = {}
    for word, number in numbers.items():
        use = divided.use(number, side, divided.space.usage(number, side).telling_positions(), neighbours)
        low, high = count_interval(side, number)
        distance = distances.get(word)
        net, noise = (distance.net, distance.noise) if distance else (None, None)
        points[word] = Point(use=use, low=low, high=high, distance=net, noise=noise)
    return points
