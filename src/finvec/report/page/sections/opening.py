"""The top of the page: what was studied, and what was found, in plain words."""

from datetime import date
from typing import NamedTuple

from finvec.config.model_id import ModelId
from finvec.evaluation.scores.compare import Standing, Summary, Verdict
from finvec.report.drift import drift_accounts
from finvec.report.material import Material
from finvec.report.names import Names, kind_of_item, places_of
from finvec.report.parts import Bullets, Paragraph, Part, without_empty
from finvec.report.tables.selection import Selection

MOST_CORPORA, MOST_MODELS, MOST_FINDINGS = 3, 4, 5
"""More than these are counted, not named."""
UNNAMED_STUDIES = ("study", "config")


class Opening(NamedTuple):
    title: str
    about: list[Part]
    finding: list[Part]


def _about(material: Material) -> str:
    """The date, and the corpora with their sizes."""
    names, texts, corpora = material.names, material.texts, material.results.corpora
    sentences = [texts("opening.date", date=date.today())]
    if len(corpora) > MOST_CORPORA:
        sizes = [stats.words.kept for stats in corpora.values()]
        sentences.append(texts("opening.corpora", count=len(corpora), least=min(sizes), most=max(sizes)))
    else:
        for name, stats in corpora.items():
            sources = [names.source(origin) for origin in stats.sources]
            sentences.append(texts("opening.corpus", name=name, words=stats.words.kept, sources=sources))
    if material.results.references and not any(run.point for run in material.results.runs):
        sentences.append(texts("opening.references_only"))
    return " ".join(sentences)


def _models(names: Names, models: list[ModelId]) -> str:
    if len(models) > MOST_MODELS:
        return names.texts("finding.many_models", count=len(models))
    return names.texts("finding.models", count=len(models), names=[names.model(model) for model in models])


def _score(names: Names, summary: Summary) -> str:
    """As in "With the model X, 26.8% of 71 synonym pairs were among the five nearest words"."""
    texts, column = names.texts, summary.column
    test = names.test_named(column.test)
    kind = kind_of_item(test)
    if kind == "pairs" and column.section in ("synonym", "semantic"):
        kind = column.section
    elif test.known == "wiktionary":
        kind = "wiktionary"
    low, high = (texts.number(end, places_of(column)) for end in (summary.low, summary.high))
    return texts(
        f"finding.scores.{kind}",
        model=names.model(summary.model),
        score=names.score(summary.value, column),
        n=summary.n,
        known=summary.covered,
        nearest=texts("finding.nearest", count=column.top or 1),
        interval=texts("finding.interval", count=summary.seeds, low=low, high=high),
    )


def _verdict(names: Names, standing: Standing, verdict: Verdict) -> list[str]:
    """What the paired comparison showed. From single runs it speaks of those runs only."""
    texts = names.texts
    if verdict.tied:
        outcome = "mixed" if verdict.beaten else "tied"
    else:
        others = len(names.results.configurations) - 1
        outcome = "ahead_of_all" if others > 1 and len(verdict.beaten) == others else "ahead"
    beaten, tied = _models(names, verdict.beaten), _models(names, verdict.tied)
    sentences = [texts(f"finding.{outcome}", scope=texts(f"finding.scope.{verdict.scope}"), beaten=beaten, tied=tied)]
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


def _finding(names: Names, standing: Standing) -> str:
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
        sentences += _verdict(names, standing, standing.verdict)
    sentences += _unknown(names, standing)
    return f"{names.place(column.test, column.section)}: {' '.join(sentences)}"


def _spelling(material: Material, standing: Standing) -> str:
    """How much of the winner's score in a pair test may be owed to spelling."""
    winner, names = _winner(standing), material.names
    unlike = material.companions.under("unlike", standing)
    lookalikes = material.companions.by("lookalikes", standing)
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
        sentences += _verdict(names, standing, standing.verdict)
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


def _findings(material: Material) -> list[Part]:
    names, texts, selection = material.names, material.texts, material.tables.selection
    headlines = material.tables.headlines
    if not headlines:
        return [] if material.results.drift else [Paragraph(texts("finding.no_scores"), "finding")]
    if selection:
        parts, standings = _choice(names, selection), [selection.standing]
        unsaid = len(selection.held_out) - MOST_FINDINGS
    else:
        # The lead is the first section that has a score and is not one for tuning.
        lead = min(headlines, key=lambda standing: (not standing.scored, standing.column.section == "dev"))
        others = [standing for standing in headlines if standing is not lead]
        parts = [
            Paragraph(_finding(names, lead), "finding"),
            Paragraph(_spelling(material, lead)),
            Bullets([_finding(names, standing) for standing in others[:MOST_FINDINGS]]),
        ]
        standings, unsaid = headlines, len(others) - MOST_FINDINGS
    if unsaid > 0:
        parts.append(Paragraph(texts("finding.more", count=unsaid)))
    of_runs = any(standing.verdict and standing.verdict.scope == "runs" for standing in standings)
    if of_runs and any(run.point for run in material.results.runs):
        parts.append(Paragraph(texts("finding.one_seed"), "aside"))
    return parts


def opening(material: Material) -> Opening:
    """The title, the facts of the study, the finding, and the figure that sums up the tests."""
    texts, name = material.texts, material.results.study.name
    about: list[Part] = [Paragraph(_about(material), "about"), Paragraph(texts("opening.translation"), "aside")]
    if material.results.synthetic:
        about.append(Paragraph(texts("notes.synthetic"), "warning"))
    if material.tables.headlines:
        about.append(Paragraph(texts("opening.idea", count=len(material.results.configurations))))
    findings = _findings(material)
    for account in drift_accounts(material.results):
        findings += [Paragraph(account.summary(), "finding"), Paragraph(" ".join(account.cautions()), "aside")]
    lead, *rest = findings
    return Opening(
        title=texts("opening.title") if name in UNNAMED_STUDIES else texts("opening.named_title", name=name),
        about=without_empty(about),
        finding=without_empty([lead, material.gallery("summary"), *rest]),
    )
