"""The small print of Table 1. A term or a mark is explained only under a table that has it."""

from finvec.config.model_id import ModelId
from finvec.config.schema.study import REFERENCES
from finvec.evaluation.scores.compare import Verdict
from finvec.report.names import Names
from finvec.report.tables.headlines import ModelLine, ScoreTable


def traits_of(names: Names, line: ModelLine) -> list[str]:
    """What a reader must know of a model to judge its scores."""
    texts, traits = names.texts, line.traits
    phrases = [texts("traits.reference")] if line.model.corpus == REFERENCES else []
    if traits is None:
        return phrases
    if traits.lemmas:
        phrases.append(texts("traits.lemmas"))
    if traits.candidates:
        phrases.append(texts("traits.candidates", count=traits.candidates))
    if traits.seeds > 1:
        phrases.append(texts("traits.seeds" if traits.seeded else "traits.repeats", count=traits.seeds))
    return phrases


def _column_notes(names: Names, scores: ScoreTable) -> list[str]:
    texts, test, words = names.texts, scores.test, names.task_words(scores.test)
    notes = [words.note]
    if test.task == "analogy" and test.top_of("") > 1:
        notes.append(texts("notes.top_analogy"))
    notes += [texts("notes.interval"), words.known or texts("notes.known")]
    if test.task == "pairs":
        notes += [texts("notes.unlike"), names.metric_words("lookalikes").note]
    if {"dev", "test"} <= set(test.sections()):
        notes.append(texts("notes.dev_and_test"))
    if any(line.published for line in scores.lines):
        notes.append(texts("notes.published"))
    return notes


def _trait_terms(scores: ScoreTable) -> list[str]:
    traits = [line.traits for line in scores.lines if line.traits]
    present = {
        "lemmas": any(found.lemmas for found in traits),
        "candidates": any(found.candidates for found in traits),
        "seeds": any(found.seeds > 1 and found.seeded for found in traits),
        "repeats": any(found.seeds > 1 and not found.seeded for found in traits),
    }
    return [term for term, is_present in present.items() if is_present]


def _mark_terms(verdicts: list[Verdict], any_trained: bool) -> list[str]:
    present = {
        "best": bool(verdicts),
        "equal": any(verdict.equal for verdict in verdicts),
        "tied": any(len(verdict.tied) > len(verdict.equal) for verdict in verdicts),
        "best_not_highest": any(not verdict.highest for verdict in verdicts),
        "uncompared": any(verdict.uncompared for verdict in verdicts),
        "these_runs": any_trained and any(verdict.scope == "runs" for verdict in verdicts),
    }
    return [term for term, is_present in present.items() if is_present]


def reference_notes(names: Names) -> list[str]:
    """Where each reference came from, or why it has no scores."""
    texts, notes = names.texts, []
    for name, status in names.results.references.items():
        model = ModelId(REFERENCES, name)
        card, label = names.results.cards.get(model), names.model(model)
        if card is None:
            error = (status.error or "").removesuffix(".")
            notes.append(texts("notes.reference_failed", name=label, source=status.source, error=error))
            continue
        note = texts("notes.reference", name=label, source=status.source)
        if card.scored_over:
            corpus = names.results.corpus_label(card.scored_over.corpus)
            note += " " + texts("notes.scored_over", count=card.scored_over.candidates, corpus=corpus)
        notes.append(note)
    return notes


def notes_of(names: Names, scores: ScoreTable) -> list[str]:
    """All the notes of one test's table, so that it can stand alone."""
    texts, test = names.texts, scores.test
    verdicts = [standing.verdict for standing in scores.standings if standing.verdict]
    any_trained = any(run.point for run in names.results.runs)
    terms = [*_trait_terms(scores), *_mark_terms(verdicts, any_trained)]
    notes = _column_notes(names, scores) + [texts(f"notes.{term}") for term in terms]
    notes += reference_notes(names)
    notes += [texts.message(note) for note in test.notes]
    if names.test(test.name) != test.name:
        notes.append(texts("notes.key", key=test.name))
    if names.results.synthetic:
        notes.append(texts("notes.synthetic"))
    return notes
