"""What is said of a test of drift: its result and its limits in words."""

from dataclasses import dataclass
from functools import cached_property

from finvec.report.results import Results
from finvec.report.texts import Texts, texts_in
from finvec.usage.drift.findings import KINDS, MIN_PASSAGES, MOST_GROUPS, Findings, SideComparison

MOST_NAMED = 5
"""How many words of each kind, or periods, a sentence names."""


@dataclass(frozen=True)
class DriftAccount:
    """What one test of drift found, in one language."""

    name: str
    """The start of its files' names."""
    corpus_names: list[str]
    """Of its one or two corpora."""
    stored: Findings
    texts: Texts
    labels: list[str] | None = None
    """What a reader sees the corpora called, if not by their names."""

    @property
    def corpus_labels(self) -> list[str]:
        return self.labels or self.corpus_names

    @property
    def for_programs(self) -> Findings:
        """The findings, with the periods named as in the config or the corpus."""
        return self.stored if self.stored.division.by else self.stored.renamed(self.corpus_names)

    @cached_property
    def findings(self) -> Findings:
        """The findings, with the periods named for a reader."""
        if not self.stored.division.by:
            return self.stored.renamed(self.corpus_labels)
        if self.stored.division.unit == "decade":
            return self.stored.renamed([self.say("decade", year=each.name[:-1]) for each in self.stored.periods])
        return self.stored

    @property
    def main(self) -> SideComparison | None:
        """The comparison that is shown in full: the whole span, or the only one."""
        return self.stored.span or (self.stored.steps[0] if len(self.stored.steps) == 1 else None)

    def say(self, key: str, comparison: SideComparison | None = None, **values: object) -> str:
        """An entry under `[drift]`, which may name the sides of a comparison as `first` and `second`."""
        if comparison:
            values["first"], values["second"] = self.findings.side_names(comparison)
        return self.texts(f"drift.{key}", **values)

    def title(self) -> str:
        division = self.stored.division
        if not division.by:
            return self.say("title_between", self.main)
        return self.say(f"title_by.{division.unit or 'value'}", corpus=self.corpus_labels[0], by=division.by)

    def summary(self) -> str:
        """The words that rose, fell and changed most, or why none could be tested."""
        findings = self.findings
        if not findings.has_tests:
            return self._why_untested()
        sentences = []
        if self.main:
            scope = "span" if findings.span else "pair" if findings.division.is_ordered else "corpora"
            sentences.append(self._headline(scope, [self.main]))
        if len(findings.steps) > 1:
            sentences.append(self._headline("steps" if findings.division.is_ordered else "groups", findings.steps))
        return " ".join(sentences)

    def _headline(self, scope: str, comparisons: list[SideComparison]) -> str:
        findings, only = self.findings, comparisons[0] if len(comparisons) == 1 else None
        clauses = []
        for kind in KINDS:
            words = []
            for finding, comparison in findings.leading(comparisons, kind)[:MOST_NAMED]:
                place = "" if only else self.say(f"place.{'step' if scope == 'steps' else kind}", comparison)
                words.append(finding.word + place)
            if words:
                style = "in_time" if findings.division.is_ordered else "in_two" if only else "in_groups"
                clauses.append(self.say(f"{style}.{kind}", only, count=len(words), words=words))
        if not clauses:
            has_names = any(comparison.ranked(kind) for comparison in comparisons for kind in KINDS)
            clauses = [self.say("only_names" if has_names else "nothing_found")]
        return self.say(f"scope.{scope}", only, found="; ".join(clauses))

    def _why_untested(self) -> str:
        too_few = [
            self.say("too_few", name=period.name, count=period.passages)
            for period in self.findings.periods
            if not period.is_testable
        ]
        if too_few:
            return self.say("untestable", sides=too_few[:MOST_NAMED], least=MIN_PASSAGES)
        return self.say("no_shared_words")

    def tally(self) -> str:
        """How many words of the main comparison were tested and flagged."""
        if not self.main or not self.stored.has_tests:
            return ""
        counts = {kind: len(self.main.ranked(kind)) for kind in KINDS}
        return self.say("tally", self.main, tested=len(self.main.tested), **counts)

    def extent(self) -> str:
        """How much text was compared."""
        periods = self.stored.periods
        words, repeated = sum(each.words for each in periods), sum(each.repeated_words for each in periods)
        documents = sum(each.documents for each in periods)
        sentences = [self.say("extent", documents=documents, words=words, repeated=repeated)]
        if not self.stored.with_names:
            sentences.append(self.say("names_left_out"))
        return " ".join(sentences)

    def left_out(self) -> list[str]:
        """Which documents and periods were not compared."""
        division, sentences = self.stored.division, []
        if division.undated:
            key = "undated" if division.unit else "without_value"
            sentences.append(self.say(key, count=division.undated, by=division.by))
            if division.unread_dates:
                quoted = [f"`{value}`" for value in division.unread_dates]
                sentences[-1] += " " + self.say("unread_dates", values=quoted)
        if division.too_small:
            names = self._some(list(division.too_small))
            sentences.append(self.say("too_small", names=names, count=sum(division.too_small.values())))
            if not division.is_ordered and len(self.stored.periods) == MOST_GROUPS:
                sentences[-1] += " " + self.say("most_groups", most=MOST_GROUPS)
        return sentences

    def _some(self, names: list[str]) -> list[str]:
        if len(names) <= MOST_NAMED:
            return names
        return [*names[: MOST_NAMED - 1], self.say("others", count=len(names) - MOST_NAMED + 1)]

    def cautions(self) -> list[str]:
        """What a reader must know so as not to make too much of the result."""
        findings, cautions = self.findings, self.left_out()

        def pairs(comparisons: list[SideComparison]) -> list[str]:
            return self._some([self.say("pair", comparison) for comparison in comparisons])

        if coarse := [comparison for comparison in findings.comparisons if comparison.is_coarse]:
            cautions.append(self.say("coarse", pairs=pairs(coarse)))
        dependent = [period.name for period in findings.periods if period.is_dependent]
        if dependent and any(comparison.ranked(kind) for comparison in findings.comparisons for kind in KINDS):
            cautions.append(self.say("dependent", names=self._some(dependent)))
        if different := [comparison for comparison in findings.comparisons if comparison.most_differ]:
            cautions.append(self.say("most_differ", pairs=pairs(different)))
        return cautions


def drift_accounts(results: Results) -> list[DriftAccount]:
    """An account of each of a study's tests of drift."""
    study, accounts = results.study, []
    for drift in study.drift:
        names = drift.corpus_names([corpus.name for corpus in study.corpora])
        labels, texts = list(map(results.corpus_label, names)), texts_in(study.report_language)
        accounts.append(DriftAccount(f"drift-{drift.name}", names, results.drift[drift.name], texts, labels))
    return accounts
