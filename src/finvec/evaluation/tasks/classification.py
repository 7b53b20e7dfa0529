"""Classification: can a logistic regression tell a text's label from the mean of its words' vectors?

The same classifier on TF-IDF stands beside the models. Nothing is fitted or tuned on the texts that are scored.
"""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from finvec.config.known import Work
from finvec.errors import FinvecError
from finvec.evaluation.examiner import Examiner
from finvec.evaluation.outcomes import Outcome
from finvec.evaluation.tasks import Task, TaskWords
from finvec.evaluation.tests.items import POOLED, Item, Test, section_of
from finvec.evaluation.tests.labelled import read_labelled
from finvec.io.notes import Note
from finvec.progress import progress

PART_NAMES = {"train": "train", "training": "train", "test": "test"}
PART_NAMES |= dict.fromkeys(["dev", "devel", "val", "valid", "validation"], "dev")
MOST_LABELS = 200
STRENGTHS = (0.25, 1, 4, 16, 64, 256, 1024)
"""The values of C, the inverse of the penalty on the weights, that are tried. Features have a length of about 1."""
TUNING_FOLDS, ENOUGH_TO_TUNE = 5, 1000
"""C is chosen on as many fifths of the training texts as it takes to hold this many."""
MOST_ITERATIONS = 200
CURVE_SIZES = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
STEM_LENGTHS = (4, 6)
"""TF-IDF counts these beginnings of each word too. Whole words alone are a weak baseline in an inflected language."""
MOST_FEATURES = 50_000
_WORD = re.compile(r"\w+")

Features = Callable[[np.ndarray, np.ndarray], tuple[Any, Any]]
"""Gives the matrices of the texts to learn from and of those to score, by their places in `_texts`."""


# Reading


def _part_of(file: Path) -> str | None:
    """`train`, `dev` or `test`, if one of them is a word of the file's name."""
    parts = {PART_NAMES.get(word) for word in re.split(r"[^a-z]+", file.name.lower())} - {None}
    return parts.pop() if len(parts) == 1 else None


def _read(test: Test, files: Sequence[Path], columns: list[str]) -> None:
    """Files named train, test and dev are those parts. Without such parts, all the texts are scored in folds."""
    parts = [_part_of(file) for file in files]
    has_parts = len(files) > 1 and any(parts)
    if has_parts and (None in parts or "train" not in parts or set(parts) == {"train"}):
        raise FinvecError(
            f"{files[0].parent}: expected files named train and test, and perhaps dev, but found "
            f"{', '.join(map(section_of, files))}. Name each by its part, or none so as to score them all in folds."
        )
    by_part: dict[str | None, list[Item]] = {"train": [], "test": [], "dev": [], POOLED: []}
    for file, part in zip(files, parts):
        texts, notes = read_labelled(file, columns)
        section = part if part and has_parts else POOLED
        by_part[section] += [Item(section, [text], [label], group=text.lower()) for text, label in texts]
        test.notes += notes if columns or not test.known else []  # there is no doubt about how a known test is read
    test.training = by_part.pop("train")
    test.items = [item for items in by_part.values() for item in items]
    _check(test, files[0])
    test.notes += _notes(test)


def _check(test: Test, path: Path) -> None:
    examples = test.training or test.items
    labels, folds = {item.targets[0] for item in examples}, test.settings["folds"]
    if not 2 <= len(labels) <= min(MOST_LABELS, len(examples) / 2):
        raise FinvecError(
            f"{path}: the {len(examples):,} texts to learn from have {len(labels):,} labels. Allowed: 2 to "
            f"{MOST_LABELS}, with two texts a label on average. Check `columns`: the text's comes first."
        )
    if not any(item.targets[0] in labels for item in test.items):
        raise FinvecError(f"{path}: no text to score has a label of the training part, such as '{min(labels)}'")
    if not test.training and not 2 <= folds <= len({item.group for item in test.items}):
        raise FinvecError(f"{path}: settings.folds is {folds}. Allowed: 2 to the number of distinct texts.")
    if test.top:
        raise FinvecError(f"{path}: a classification has no `top`, since only the first answer counts")


def _notes(test: Test) -> Iterator[Note]:
    labels = Counter(item.targets[0] for item in test.items)
    share = round(100 * max(labels.values()) / len(test.items))
    english = "There are {labels} labels, and the commonest is right for {share}% of the scored texts."
    yield Note.of("labels", english, labels=len(labels), share=share)
    if not test.training:
        english = "The texts were dealt into {folds} folds, and each fold was scored after training on the others."
        yield Note.of("folds", english, folds=test.settings["folds"])
        return
    yield Note.of("training_texts", "The classifiers learned from {count} other texts.", count=len(test.training))
    trained_texts, trained_labels = {item.group for item in test.training}, {item.targets[0] for item in test.training}
    if repeated := sum(item.group in trained_texts for item in test.items):
        yield Note.of("repeated_texts", "Scored texts that are also in the training part: {count}.", count=repeated)
    if unseen := sorted(set(labels) - trained_labels):
        english = "No training text has these labels, so they are always missed: {labels}."
        yield Note.of("unseen_labels", english, labels=unseen)


# Training and scoring


class _Split(NamedTuple):
    """Places in `_texts`."""

    learned: np.ndarray
    """In an order in which every beginning has the labels in about their true shares."""
    scored: np.ndarray


def _texts(test: Test) -> list[str]:
    return [item.words[0] for item in test.items + test.training]


def _deal(labels: np.ndarray, groups: np.ndarray, folds: int) -> np.ndarray:
    """A fold for each text. Each label's texts are dealt in turn, and the copies of one text stay together."""
    firsts = np.unique(groups, return_index=True)[1]
    dealt = firsts[np.lexsort((firsts, labels[firsts]))]
    fold_of = dict(zip(groups[dealt], np.arange(len(dealt)) % folds))
    return np.array([fold_of[group] for group in groups])


def _mixed(places: np.ndarray, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The places in a random order in which each label is spread evenly from the start to the end."""
    places = rng.permutation(places)
    positions = np.empty(len(places))
    for label in np.unique(labels[places]):
        own = labels[places] == label
        positions[own] = np.arange(own.sum()) / own.sum()
    return places[np.argsort(positions, kind="stable")]


def _splits(test: Test, labels: np.ndarray, groups: np.ndarray) -> list[_Split]:
    rng, scored = np.random.default_rng(abs(test.settings["seed"])), np.arange(len(test.items))
    if test.training:
        return [_Split(_mixed(np.arange(len(scored), len(labels)), labels, rng), scored)]
    shuffled = rng.permutation(scored)
    folds = _deal(labels[shuffled], groups[shuffled], test.settings["folds"])
    return [_Split(_mixed(shuffled[folds != fold], labels, rng), shuffled[folds == fold]) for fold in np.unique(folds)]


def _classifier(strength: float) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(C=strength, max_iter=MOST_ITERATIONS, warm_start=True)


def _tune(matrix: Any, labels: np.ndarray, groups: np.ndarray) -> float:
    """The C with the least log loss in cross-validation. The loss falls and then rises, so the search stops there."""
    folds = _deal(labels, groups, TUNING_FOLDS)
    held_out = [folds == fold for fold in np.unique(folds) if np.count_nonzero(folds < fold) < ENOUGH_TO_TUNE]
    trials = [(held, _classifier(STRENGTHS[0])) for held in held_out if len(set(labels[~held])) > 1]
    best, least_loss = STRENGTHS[0], np.inf
    for strength in STRENGTHS:
        loss = 0.0
        for held, classifier in trials:
            classifier.set_params(C=strength).fit(matrix[~held], labels[~held])
            is_true_label = labels[held][:, None] == classifier.classes_
            loss -= np.log(classifier.predict_proba(matrix[held])[is_true_label] + 1e-12).sum()
        if loss >= least_loss:
            break
        best, least_loss = strength, loss
    return best


def _predict(features: Features, split: _Split, labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    known_labels = labels[split.learned]
    if len(set(known_labels)) == 1:
        return np.full(len(split.scored), known_labels[0])
    learned, scored = features(*split)
    strength = _tune(learned, known_labels, groups[split.learned])
    return _classifier(strength).fit(learned, known_labels).predict(scored)


def _classify(test: Test, features: Features, covered: np.ndarray, with_curve: bool) -> list[Outcome]:
    """Every point of the learning curve is tuned and trained anew, on the first so many of the same examples."""
    items = test.items + test.training
    labels = np.unique([item.targets[0] for item in items], return_inverse=True)[1]
    numbering: dict[str | None, int] = {}
    groups = np.array([numbering.setdefault(item.group, len(numbering)) for item in items])
    splits = _splits(test, labels, groups)
    whole = min(len(split.learned) for split in splits)
    sizes = [size for size in CURVE_SIZES if with_curve and 2 * (labels.max() + 1) <= size <= whole / 2]

    outcomes = [Outcome(covered=bool(is_known)) for is_known in covered]
    trainings = [(split, size) for split in splits for size in [*sizes, whole]]
    for split, size in progress("classify", len(trainings), " classifiers", iterable=trainings):
        used = split if size == whole else split._replace(learned=split.learned[:size])
        with warnings.catch_warnings(action="ignore"):  # that the last decimals have not converged, or labels are rare
            hits = _predict(features, used, labels, groups) == labels[split.scored]
        for place, hit in zip(split.scored, hits.tolist()):
            outcomes[place].learning[size] = hit
            outcomes[place].ranks["thesis"] = 1 if hit else None  # the last size, which is the whole, has the last word
    return outcomes


def _examine(model: Examiner, test: Test) -> list[Outcome]:
    with warnings.catch_warnings(action="ignore"):  # of texts with no known word, which `covered` counts
        vectors = model.vectors.embed(_texts(test))

    def standardised(learned: np.ndarray, scored: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        from sklearn.preprocessing import StandardScaler

        scaler, length = StandardScaler().fit(vectors[learned]), vectors.shape[1] ** 0.5
        return scaler.transform(vectors[learned]) / length, scaler.transform(vectors[scored]) / length

    return _classify(test, standardised, np.count_nonzero(vectors[: len(test.items)], axis=1) > 0, model.details)


def _terms(text: str) -> list[str]:
    """The words of a text, and the beginnings of those that are long enough. A text with no word is its own term."""
    words = _WORD.findall(text.lower()) or [text]
    return words + [f"{word[:length]}-" for word in words for length in STEM_LENGTHS if len(word) >= length]


def _examine_tf_idf(test: Test, with_curve: bool) -> list[Outcome]:
    texts = np.array(_texts(test), object)

    def weighted(learned: np.ndarray, scored: np.ndarray) -> tuple[Any, Any]:
        from sklearn.feature_extraction.text import TfidfVectorizer

        vectorizer = TfidfVectorizer(analyzer=_terms, sublinear_tf=True, max_features=MOST_FEATURES, dtype=np.float32)
        return vectorizer.fit_transform(texts[learned]), vectorizer.transform(texts[scored])

    return _classify(test, weighted, np.ones(len(test.items), bool), with_curve)


TASK = Task(
    examine=_examine,
    read=_read,
    has_texts=True,
    baselines={"TF-IDF": _examine_tf_idf},
    works={
        "arora": Work(
            ["Arora", "Liang", "Ma"],
            2017,
            "Arora, S., Liang, Y. & Ma, T. (2017). A simple but tough-to-beat baseline for sentence embeddings. In "
            "Proceedings of the 5th International Conference on Learning Representations.",
        ),
        "pedregosa": Work(
            ["Pedregosa", "Varoquaux", "Gramfort"],
            2011,
            "Pedregosa, F., Varoquaux, G., Gramfort, A. et al. (2011). Scikit-learn: machine learning in Python. "
            "Journal of Machine Learning Research, 12, 2825–2830.",
        ),
    },
    words={
        "en": TaskWords(
            title="labelled texts",
            items=("text", "texts"),
            score="accuracy (%)",
            note="A classifier learns the labels from example texts, each given as the mean of its words' vectors, and "
            "then labels other texts. TF-IDF is the same classifier on counts of words and of their beginnings: it "
            "needs no word vectors.",
            known="Known: the texts of which the model knows some word. For the others, the classifier guesses.",
            method="For classification, a text was the mean of its words' vectors, with common words weighted down "
            "({cite[arora]}). A multinomial logistic regression ({cite[pedregosa]}) was fitted to the standardised "
            "means, and its L2 penalty was chosen by the log loss on held-out fifths of the training texts. The "
            "baseline was the same classifier on TF-IDF weights of the words and of their first four and six letters.",
            finding="With {model}, a classifier labelled {score} of {n} texts correctly ({interval}).",
        ),
        "fi": TaskWords(
            title="luokitellut tekstit",
            items=("teksti", "tekstiä"),
            score="oikein (%)",
            note="Luokitin oppii luokat esimerkkiteksteistä, joista kukin esitetään sanojensa vektorien keskiarvona, "
            "ja luokittelee sitten muita tekstejä. TF-IDF on sama luokitin, joka saa vain sanojen ja sananalkujen "
            "määrät eikä tarvitse sanavektoreita.",
            known="Tuttuja: tekstit, joista malli tuntee jonkin sanan. Muiden luokan luokitin arvaa.",
            method="Luokittelussa teksti esitettiin sanojensa vektorien keskiarvona, jossa yleisillä sanoilla oli "
            "pienempi paino ({cite[arora]}). Standardoituihin keskiarvoihin sovitettiin multinomiaalinen logistinen "
            "regressio ({cite[pedregosa]}), jonka L2-sakko valittiin logaritmisen häviön perusteella koulutustekstien "
            "sivuun jätetyillä viidenneksillä. Vertailukohtana oli sama luokitin, jonka piirteinä olivat sanojen sekä "
            "niiden neljän ja kuuden kirjaimen alkujen TF-IDF-painot.",
            finding="Kun käytössä oli {model}, luokitin luokitteli {n} tekstistä oikein {score} ({interval}).",
        ),
    },
)
