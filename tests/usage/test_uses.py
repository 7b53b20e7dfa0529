import csv
import io

import numpy as np
import pandas as pd
import pytest
import typer
from conftest import random_vectors, write_vectors
from sklearn.metrics import silhouette_score
from typer.testing import CliRunner

import finvec
from finvec.cli.uses import uses
from finvec.corpus.articles import Article
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.usage import uses as uses_module
from finvec.usage.chunking import build_concordance
from finvec.usage.senses import silhouette
from finvec.usage.uses import find_uses, open_concordance
from finvec.vectors.geometry import unit

FOOD = "tomaatti salaatti sipuli leipä juusto porkkana kaali peruna".split()
BODY = "kipu yskä kuume flunssa lääkäri nuha särky lääke".split()
FORMS = ["kurkku", "Kurkun", "kurkussa", "kurkkua"]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("finvec.usage.collection.cache_folder", lambda: tmp_path / "cache" / "search")


@pytest.fixture
def model(tmp_path):
    """Synthetic vectors, in which the words of a topic lie together."""
    rng = np.random.default_rng(0)
    vectors = random_vectors(100, 60)
    for topic in (FOOD, BODY):
        centre = rng.standard_normal(60)
        vectors |= {word: centre + rng.standard_normal(60) for word in topic}
    return finvec.load(write_vectors(tmp_path / "model.vec", vectors))


@pytest.fixture
def news(tmp_path):
    """Synthetic text: 60 sentences of food and 30 of illness, each with a form of kurkku."""
    rng = np.random.default_rng(1)
    rows = []
    for number in range(90):
        topic = "body" if number % 3 == 0 else "food"
        before, after = (" ".join(words) for words in rng.choice({"food": FOOD, "body": BODY}[topic], (2, 3)))
        text = f"Alku on tässä. Se {before} ({FORMS[number % 4]}), {after}! Loppu."
        rows.append({"date": f"2020-01-{number % 28 + 1:02}", "form": topic, "text": text})
    pd.DataFrame(rows).to_csv(tmp_path / "news.csv", index=False)
    return tmp_path / "news.csv"


def run(*arguments):
    app = typer.Typer()
    app.command()(uses)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_every_form_is_found_in_its_sentence_and_grouped_by_topic(model, news):
    table = find_uses(model, open_concordance(model, news), "Kurkut").frame()
    written = pd.read_csv(news)
    assert list(table["sentence"]) == [text.split(". ")[1].removesuffix(" Loppu.") for text in written["text"]]
    assert list(table["form"]) == [FORMS[number % 4] for number in range(90)]
    assert all(row.sentence[row.start :].startswith(f"{row.form}),") for row in table.itertuples())
    assert list(table["date"]) == list(written["date"])
    assert list(table["sense"]) == [1 if topic == "food" else 2 for topic in table["form_of_document"]]
    first, second = (set(words.split(", ")) for words in table.groupby("sense")["sense_words"].first())
    assert len(first) == len(second) == 5 and first <= set(FOOD) and second <= set(BODY)


def test_random_company_and_a_repeated_sentence_make_no_groups(model, tmp_path):
    rng = np.random.default_rng(2)
    lines = [f"{' '.join(rng.choice(model.words[:100], 8))} kurkku" for _ in range(200)]
    (tmp_path / "text.txt").write_text("\n".join(lines + ["Tomaatti salaatti kurkku sipuli"] * 100), encoding="utf-8")
    found = find_uses(model, open_concordance(model, tmp_path / "text.txt"), "kurkku")
    assert [sense.count for sense in found.senses] == [300]
    assert len({"".join(example[:3]) for example in found.typical(1)}) == 3


def test_the_command_marks_the_word_picks_by_another_and_prints_csv(model, news, tmp_path):
    command = tmp_path / "model.vec", news, "kurkku"
    printed = run(*command)
    assert "kurkku: 90 uses in 2 groups" in printed and "(67%, 60 of 90)" in printed and "company alone" in printed
    assert printed.count("([") == printed.count("date: 2020-01-") == 6
    near = run(*command, "--near", "yskä")
    assert near.count("form: body") == 10 and "form: food" not in near
    rows = list(csv.DictReader(io.StringIO(run(*command, "--csv", "--near", "leipä"))))
    assert [row["form_of_document"] for row in rows] == ["food"] * 60 + ["body"] * 30


def test_a_second_word_needs_no_reading_until_the_file_changes(model, news, monkeypatch):
    open_concordance(model, news)
    with monkeypatch.context() as patch:
        patch.setattr(uses_module, "lemmatize", None)
        assert find_uses(model, open_concordance(model, news), "alku").count == 90
    news.write_text("text\nYksi kurkku.\n", encoding="utf-8")
    assert list(find_uses(model, open_concordance(model, news), "kurkku").frame()["sentence"]) == ["Yksi kurkku."]


def test_a_phrase_is_found_and_an_absent_word_is_explained(model, news):
    collection = open_concordance(model, news)
    assert find_uses(model, collection, "alku on").count == 90
    with pytest.raises(finvec.UnknownWordError, match=r"does not occur.*Close spellings: kurkku"):
        find_uses(model, collection, "kurkkku")
    with pytest.raises(finvec.FinvecError, match="has no letters"):
        find_uses(model, collection, "123")


@pytest.mark.parametrize(("batch_characters", "workers"), [(10**6, 1), (1, 1), (200, 2)])
def test_the_concordance_has_the_tokenizer_s_words_and_quotes_each_where_it_stands(
    monkeypatch, batch_characters, workers
):
    monkeypatch.setattr("finvec.parallel.BATCH_CHARACTERS", batch_characters)
    rng = np.random.default_rng(3)
    pieces = ["Äiti", "linja-auto", "EU:n", "12", "(ja", "se).", "—", "\n", "\n\n", "Öljy!", "a/b", "\xa0"]
    texts = [" ".join(rng.choice(pieces, rng.integers(0, 30))) for _ in range(50)]
    text = build_concordance([Article(0, "", each) for each in texts], Tokenizer(), workers=workers)
    words = text.words.take(text.tokens)
    assert [words[a:b] for a, b in zip(text.document_starts, text.document_starts[1:])] == [*map(Tokenizer(), texts)]
    positions = np.arange(len(words))
    for word, quote, document in zip(words, text.quotes(positions, 100), text.documents_of(positions)):
        assert quote.form.lower() == word and str(quote) in " ".join(texts[document].split())


def test_the_silhouette_is_scikit_learn_s():
    rng = np.random.default_rng(4)
    groups = rng.integers(3, size=80)
    points = unit(rng.standard_normal((80, 5)) + 2 * np.eye(5)[groups])
    assert silhouette(points, groups) == pytest.approx(silhouette_score(points, groups, metric="cosine"))
