"""The top of the page: what was studied, and what was found, in plain words."""

from typing import NamedTuple

from finvec.config.model_id import ModelId
from finvec.evaluation.scores.compare import Standing, Summary, Verdict
from finvec.evaluation.tests.items import Test
from finvec.report.content import ReportContent
from finvec.report.drift import drift_accounts
from finvec.report.names import Names, has_alternatives
from finvec.report.page.sections.introduction import introduction
from finvec.report.parts import Bullets, Paragraph, Part, without_empty
from finvec.report.tables.selection import Selection

MOST_MODELS, MOST_FINDINGS = 4, 5
"""More than these are counted, not named."""
UNNAMED_STUDIES = ("study", "config")


class Opening(NamedTuple):
    title: str
    about: list[Part]
    finding: list[Part]
    figure: list[Part]


def _models(names: Names, models: list[ModelId]) -> str:
    if len(models) > MOST_MODELS:
        return names.texts("finding.many_models", count=len(models))
    return names.texts("finding.models", count=len(models), names=[names.model(model) for model in models])


def _score_sentence(names: Names, test: Test, section: str) -> str:
    """The sentence for a score, with its blanks. Pairs have a wording for each kind that is known."""
    if has_alternatives(test):
        return names.texts.entry(f"finding.scores.{'wiktionary' if test.known == 'wiktionary' else 'queries'}")
    if test.task == "pairs" and section in ("synonym", "semantic"):
        return names.texts.entry(f"finding.scores.{section}")
    return names.task_words(test).finding or names.texts.entry("finding.scores.plain")


def _score(names: Names, summary: Summary) -> str:
    """As in "With the model X, 26.8% of 71 synonym pairs were among the five nearest words"."""
    texts, column = names.texts, summary.column
    low, high = (texts.number(end, column.kind.places) for end in (summary.low, summary.high))
    return texts.format(
        _score_sentence(names, names.test_named(column.test), column.section),
        model=names.model(summary.model),
        score=names.score(summary.value, column),
        n=summary.n,
        known=summary.covered,
        nearest=texts("finding.nearest", count=column.top or 1),
        interval=texts("finding.interval", count=summary.seeds, low=low, high=high),
    )


def _verdict(names: Names, standing: Standing) -> str:
    """What the paired comparison showed. From single runs it speaks of those runs only."""
    texts, verdict = names.texts, standing.verdict
    assert verdict
    if verdict.tied:
        outcome = "mixed" if verdict.beaten else "tied"
    else:
        # `select` compares only the study's own models, and then "every other model" would claim too much.
        is_whole_field = {summary.model for summary in standing.summaries} >= set(names.results.configurations)
        others = len(standing.summaries) - 1 if is_whole_field else 0
        outcome = "ahead_of_all" if others > 1 and len(verdict.beaten) == others else "ahead"
    beaten, tied = _models(names, verdict.beaten), _models(names, verdict.tied)
    return texts(f"finding.{outcome}", scope=texts(f"finding.scope.{verdict.scope}"), beaten=beaten, tied=tied)


def _reservations(names: Names, standing: Standing, verdict: Verdict) -> list[str]:
    """What may surprise a reader who sets the verdict beside the scores."""
    texts, sentences = names.texts, []
    if not verdict.highest:
        highest = max(standing.scored, key=lambda summary: summary.value)
        score = names.score(highest.value, standing.column)
        sentences.append(texts("finding.not_highest", model=names.model(highest.model), score=score))
    if verdict.uncompared:
        sentences.append(texts("finding.uncompared", models=_models(names, verdict.uncompared)))
    return sentences


def _unknown(names: Names, standing: Standing) -> list[str]:
    """A sentence on the models that know none of the items, if there are any."""
    unknown = [names.model(summary.model) for summary in standing.summaries if summary.unknown]
    if len(unknown) == len(standing.summaries):
        return [names.texts("finding.all_unknown")]
    return [names.texts("finding.unknown", count=len(unknown), names=unknown)] if unknown else []


def _winner(standing: Standing) -> Summary | None:
    if standing.verdict:
        return standing.summary(standing.verdict.best)
    return standing.scored[0] if len(standing.scored) == 1 else None


def _finding(names: Names, standing: Standing, with_verdict: bool = True) -> str:
    """What one section of a test showed."""
    texts, column, winner = names.texts, standing.column, _winner(standing)
    sentences = []
    if winner:
        sentences.append(_score(names, winner))
    elif standing.scored:
        values = [summary.value for summary in standing.scored]
        least, most = names.score(min(values), column), names.score(max(values), column)
        sentences.append(texts("finding.no_best", least=least, most=most))
    elif not all(summary.unknown for summary in standing.summaries):
        sentences.append(texts("finding.too_few"))
    if standing.verdict:
        sentences += [_verdict(names, standing)] if with_verdict else []
        sentences += _reservations(names, standing, standing.verdict)
    sentences += _unknown(names, standing)
    return f"{names.place(column.test, column.section)}: {' '.join(sentences)}"


def _repeated_winners(headlines: list[Standing]) -> dict[ModelId, list[Standing]]:
    """The models that are the best in more than one section, with those sections."""
    won: dict[ModelId, list[Standing]] = {}
    for standing in headlines:
        if standing.verdict:
            won.setdefault(standing.verdict.best, []).append(standing)
    return {model: standings for model, standings in won.items() if len(standings) > 1}


def _with_commonest_verdict(names: Names, won: list[Standing]) -> list[Standing]:
    """The sections whose verdict would be said again and again, if any would."""
    alike: dict[str, list[Standing]] = {}
    for standing in won:
        alike.setdefault(_verdict(names, standing), []).append(standing)
    commonest = max(alike.values(), key=len)
    return commonest if len(commonest) > 1 else []


def _wins(names: Names, model: ModelId, won: list[Standing], sections: int) -> str:
    """Says once how often a model won, and the verdict that those sections share."""
    texts, alike = names.texts, _with_commonest_verdict(names, won)
    is_shared = any(standing.verdict and standing.verdict.equal for standing in won)
    where = texts("finding.everywhere" if len(won) == sections else "finding.in_some", n=len(won), total=sections)
    sentences = [texts("finding.won_jointly" if is_shared else "finding.won", model=names.model(model), where=where)]
    if alike:
        sentences.append(_verdict(names, alike[0]))
    if 0 < len(alike) < len(won):
        sentences.append(texts("finding.holds_in_some", n=len(alike)))
    return " ".join(sentences)


def _spelling(report: ReportContent, standing: Standing) -> str:
    """How much of the winner's score in a pair test may be owed to spelling."""
    winner, names = _winner(standing), report.names
    unlike = report.tables.companions.under("unlike", standing)
    lookalikes = report.tables.companions.by("lookalikes", standing)
    if winner is None or unlike is None or lookalikes is None:
        return ""
    sentences = []
    for key, companion in (("unlike", unlike), ("lookalikes", lookalikes)):
        summary = companion.summary(winner.model)
        if summary and summary in companion.scored:
            score = names.score(summary.value, summary.column)
            sentences.append(names.texts(f"finding.{key}", model=names.model(winner.model), score=score, n=summary.n))
    return " ".join(sentences)


def _choice(names: Names, selection: Selection) -> list[Part]:
    """The model that `select` chose, and what it scored where it was not chosen."""
    texts, standing, chosen = names.texts, selection.standing, selection.chosen
    place = names.place(standing.column.test, standing.column.section)
    if chosen is None:
        return [Paragraph(texts("finding.none_chosen", place=place), "finding"), Paragraph(_finding(names, standing))]
    model = names.model(chosen.model)
    sentences = [texts("finding.chosen", model=model, place=place, score=names.score(chosen.value, chosen.column))]
    if standing.verdict:
        sentences += [_verdict(names, standing), *_reservations(names, standing, standing.verdict)]
    sentences += _unknown(names, standing)
    held_out = [
        f"{names.place(summary.column.test, summary.column.section)}: "
        + (texts("finding.unknown", count=1, names=[model]) if summary.unknown else _score(names, summary))
        for summary in selection.held_out
        if summary.unknown or not summary.note
    ]
    return [
        Paragraph(" ".join(sentences), "finding"),
        Paragraph(texts("finding.held_out" if held_out else "finding.nothing_held_out")),
        Bullets(held_out[:MOST_FINDINGS]),
    ]


def _findings(report: ReportContent) -> list[Part]:
    names, texts, selection = report.names, report.texts, report.tables.selection
    headlines = report.tables.headlines
    if not headlines:
        return [] if report.results.drift else [Paragraph(texts("finding.no_scores"), "finding")]
    if selection:
        parts, standings = _choice(names, selection), [selection.standing]
        unsaid = len(selection.held_out) - MOST_FINDINGS
    else:
        # The lead is the first section that has a score and is not one for tuning.
        lead = min(headlines, key=lambda standing: (not standing.scored, standing.column.section == "dev"))
        others = [standing for standing in headlines if standing is not lead]
        winners = _repeated_winners(headlines)
        said = {standing.column for won in winners.values() for standing in _with_commonest_verdict(names, won)}
        first, *rest = (_finding(names, found, found.column not in said) for found in [lead, *others[:MOST_FINDINGS]])
        parts = [Paragraph(_wins(names, model, won, len(headlines)), "finding") for model, won in winners.items()]
        parts += [Paragraph(first, "lead" if winners else "finding"), Paragraph(_spelling(report, lead)), Bullets(rest)]
        standings, unsaid = headlines, len(others) - MOST_FINDINGS
    if unsaid > 0:
        parts.append(Paragraph(texts("finding.more", count=unsaid)))
    of_runs = any(standing.verdict and standing.verdict.scope == "runs" for standing in standings)
    is_single = [len(runs) == 1 for runs in report.results.configurations.values() if runs[0].point]
    if of_runs and is_single:
        parts.append(Paragraph(texts("finding.all_one_seed" if all(is_single) else "finding.one_seed"), "aside"))
    return parts


def opening(report: ReportContent) -> Opening:
    """The title, the facts of the study, the finding, and the figure that sums up the tests."""
    texts, name = report.texts, report.results.study.name
    findings = _findings(report)
    for account in drift_accounts(report.results):
        findings += [Paragraph(account.summary(), "finding"), Paragraph(" ".join(account.cautions()), "aside")]
    return Opening(
        title=texts("opening.title") if name in UNNAMED_STUDIES else texts("opening.named_title", name=name),
        about=without_empty(introduction(report)),
        finding=without_empty(findings),
        figure=without_empty([report.gallery("summary")]),
    )
