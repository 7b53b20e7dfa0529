"""Search, text vectors, exports and spelling on real data, each beside its baselines."""

import json
import os
import random
import subprocess
import typing
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer
from gensim.models import KeyedVectors
from rapidfuzz import distance, process
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from timing import FINVEC

import finvec
from finvec.apps.align import read_word_list
from finvec.apps.export import export
from finvec.apps.search import Ranking, Searcher, corpus_lemmas, index_language
from finvec.apps.search_index import build_index
from finvec.apps.spell import corrections
from finvec.config.schema.reading import Reading
from finvec.corpus.articles import Article
from finvec.corpus.extract import read_documents
from finvec.corpus.tokens.tokenizer import sentences
from finvec.evaluation.scores import statistics
from finvec.io.lists.sheets import read_rows
from finvec.vectors.card import Card
from finvec.vectors.embed import Weighting
from finvec.vectors.formats.pretrained import WordList, from_spacy
from finvec.vectors.ranking import best

app = typer.Typer()


def report(results: dict[str, list[float]], baseline: str) -> None:
    groups = np.arange(len(results[baseline]))
    for name, values in results.items():
        gap = statistics.difference(np.array([values], float), np.array([results[baseline]], float), groups, False)
        print(
            f"{name:28} {np.mean(values):.3f}  against {baseline}: {gap.value:+.3f} [{gap.low:+.3f}, {gap.high:+.3f}]"
        )
    print(f"n = {len(groups)}")


def read_questions(path: Path) -> list[tuple[str, str]]:
    """Each of TyDi QA's questions, with its passage."""
    paragraphs = [paragraph for article in json.loads(path.read_bytes())["data"] for paragraph in article["paragraphs"]]
    return [(question["question"], paragraph["context"]) for paragraph in paragraphs for question in paragraph["qas"]]


def reciprocal_rank(found: Sequence[str], right: str) -> float:
    return 1 / (found.index(right) + 1) if right in found else 0


@app.command()
def search(model: Path, questions: Path) -> None:
    """The reciprocal rank, within the first ten, of each question's own passage among all passages."""
    vectors, asked = finvec.load(model), read_questions(questions)
    documents = [Article(0, passage, passage) for passage in dict.fromkeys(passage for _, passage in asked)]
    results = {}
    for ranking in typing.get_args(Ranking):
        index = build_index(documents, index_language(vectors, ranking), known=corpus_lemmas(vectors))
        searcher = Searcher(vectors, index, ranking)
        results[ranking] = [
            reciprocal_rank([hit.name for hit in searcher.search(question).hits], passage)
            for question, passage in asked
        ]
    report(results, "lemmas")


@app.command()
def embed_questions(model: Path, questions: Path) -> None:
    """As `search`, but by the cosine of `embed`'s vectors alone."""
    vectors, asked = finvec.load(model), read_questions(questions)
    passages = list(dict.fromkeys(passage for _, passage in asked))
    results = {}
    for weighting in typing.get_args(Weighting):
        cosines = vectors.embed([question for question, _ in asked], weighting) @ vectors.embed(passages, weighting).T
        results[weighting] = [
            reciprocal_rank([passages[number] for number in best(scores, 10)], passage)
            for scores, (_, passage) in zip(cosines, asked)
        ]
    report(results, "plain")


@app.command()
def embed_sources(model: Path, first: Path, second: Path, each: int = 5000) -> None:
    """Whether logistic regression on `embed`'s vectors tells which of two texts a sentence is from, in five folds.

    EACH distinct sentences of five words or more are drawn from either text.
    """
    vectors, texts = finvec.load(model), []
    for path in (first, second):
        lines = [line for article in read_documents([path], Reading()) for line in article.text.splitlines()]
        distinct = dict.fromkeys(sentence for line in lines for sentence in sentences(line))
        texts += random.Random(1).sample([text for text in distinct if len(vectors.tokenizer(text)) >= 5], each)
    sources = np.repeat([0, 1], each)
    classifier = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    results = {}
    for weighting in typing.get_args(Weighting):
        results[weighting] = list(cross_val_predict(classifier, vectors.embed(texts, weighting), sources) == sources)
    report(results, "plain")


@app.command()
def coverage(model: Path, texts: list[Path]) -> None:
    """The share of the words of TEXTS that each export has a vector for. Needs the extra `spacy`.

    gensim is given the model's own tokens. spaCy splits every tenth line itself, and its tokens with a letter count.
    """
    import spacy

    vectors = finvec.load(model)
    lines = [line for article in read_documents(texts, Reading()) for line in article.text.splitlines()]
    tokens = Counter(token for line in lines for token in vectors.tokenizer(line))
    with TemporaryDirectory() as scratch:
        for forms in (False, True):
            path = export(vectors, Path(scratch, f"{forms}.bin"), "binary", forms=forms)[0]
            keyed = KeyedVectors.load_word2vec_format(path, binary=True)
            share = sum(count for token, count in tokens.items() if token in keyed) / tokens.total()
            print(f"forms={forms}: {share:.1%} of {tokens.total():,} tokens, {path.stat().st_size >> 20} MB")
        nlp = spacy.load(export(vectors, Path(scratch, "spacy"), "spacy")[0])
        known = [
            token.has_vector for doc in nlp.pipe(lines[::10]) for token in doc if any(map(str.isalpha, token.text))
        ]
        print(f"spacy: {np.mean(known):.1%} of {len(known):,} tokens")


@app.command()
def english(pipeline: str, output: Path, word_lists: list[Path]) -> None:
    """Save a spaCy pipeline's vectors of the lists' source words as a model, for `finvec translate`."""
    words = [word for path in word_lists for word, _ in read_word_list(path)]
    from_spacy(pipeline, WordList(list(dict.fromkeys(words)), about=Card(language="en"))).save(output)


@app.command()
def spell(model: Path, typos: Path) -> None:
    """Whether the first suggestion is right. Edit distance gives ties to the more frequent word."""
    vectors, pairs = finvec.load(model), [[cell.lower() for cell in row.cells[:2]] for row in read_rows(typos)]
    print(f"the model has {sum(right in vectors for _, right in pairs)} of the corrections")
    first = {
        "finvec spell": lambda typo: next((found.word for found in corrections(vectors, typo)), ""),
        "edit distance": lambda typo: process.extract(typo, vectors.words, scorer=distance.Levenshtein.distance)[0][0],
        "nearest vector": lambda typo: vectors.similar(typo, 1, warn=False)[0].word,
    }
    report(
        {name: [float(suggest(typo) == right) for typo, right in pairs] for name, suggest in first.items()},
        "edit distance",
    )


@app.command()
def speed(other: Path, collection: Path, models: list[Path]) -> None:
    """A first search of COLLECTION with each model, and reading the first as a text file, beside the finvec OTHER."""

    def compare(name: str, *arguments: str | Path) -> None:
        costs = []
        for command in (FINVEC, [other]):
            before = os.times()
            subprocess.run([*command, *arguments], capture_output=True, check=True)
            _, _, user, system, wall = np.subtract(os.times(), before)
            costs.append(f"{user + system:.1f} CPU s, {wall:.1f} s")
        print(f"{name}: {costs[0]}; the other: {costs[1]}", flush=True)

    with TemporaryDirectory() as scratch:
        Path(scratch, "small.txt").write_text("Ruskea lompakko.", encoding="utf-8")
        compare("warming up", "search", models[0], Path(scratch, "small.txt"), "lompakko", "--no-cache")
        for model in models:
            compare(f"first search, {model.name}", "search", model, collection, "ruskea lompakko", "--no-cache")
        vectors = finvec.load(models[0])
        compare("text file", "similar", export(vectors, Path(scratch, "text.vec"))[0], vectors.words[0])


if __name__ == "__main__":
    app()
