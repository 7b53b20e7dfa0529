import json
import random
from collections import Counter

import numpy as np
import pytest
from conftest import make_corpus

from finvec import FinvecError
from finvec.config.schema.corpora import Corpus
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Articles
from finvec.corpus.lemmas import dictionary
from finvec.corpus.tokens import tokenize
from finvec.corpus.vocabulary import read_vocabulary


def tokens(folder, content, name="a.txt", reading=None, **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return (make_corpus(folder, [folder / name], reading, **options) / "tokens.txt").read_text(encoding="utf-8")


def stats(folder):
    return json.loads((folder / "corpus/stats.json").read_bytes())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "anna se linja auto eu n mp anna tuli ja anna lähti\n"),
        (
            {"hyphens": "keep", "colons": "keep", "digits": "keep"},
            "anna se linja-auto eu:n mp3 anna tuli ja anna lähti\n",
        ),
        ({"case": "keep", "lines": "sentence"}, "Anna se linja auto EU n mp\nAnna tuli ja Anna lähti\n"),
    ],
)
def test_token_options(tmp_path, options, expected):
    assert tokens(tmp_path, "Anna se linja-auto, EU:n mp3² -! Anna tuli ja Anna lähti.", **options) == expected


def test_apostrophes_and_endings_go_with_colons(tmp_path):
    text = "Vaa'an ja raa’an 'sana' 5 §:ssä, 10 %:lla 3:nnen A4:lle, EU:N 2 §: ssä 1:Johdanto: näin"
    assert tokens(tmp_path, text, colons="keep") == "vaa'an ja raa'an sana a eu:n johdanto näin\n"
    with_digits = "vaa'an ja raa'an sana 5 10 3:nnen a4:lle eu:n 2 1:johdanto näin\n"
    assert tokens(tmp_path, text, colons="keep", digits="keep") == with_digits
    assert tokens(tmp_path, text) == "vaa an ja raa an sana ssä lla nnen a lle eu n ssä johdanto näin\n"


def test_someone_elses_tokens_are_only_split_at_spaces(tmp_path):
    lines = "<s> Koira_N , C++ &amp; ﬁ yo\u0308 www.a.fi linja-\nauto ^ </s>\n"
    corpus = Corpus(name="mine", path="a.txt", tokenized=True)
    given = lines.replace(" ,", "\t ,")
    assert tokens(tmp_path, given, reading=dict(corpus.reading()), **dict(corpus.token_options())) == lines


@pytest.mark.parametrize(
    "option", [{"case": "lower"}, {"digits": "drop"}, {"lines": "sentence"}, {"lemmas": True}, {"wrapped": True}]
)
def test_options_that_would_change_such_tokens_are_refused(option):
    with pytest.raises(ValueError, match=f"does not go with `{next(iter(option))}: "):
        Corpus(name="mine", path="a.txt", tokenized=True, **option)


def test_sentence_case_lowers_only_for_the_sentences_start(tmp_path):
    text = "Talo on iso. Matti näki talon. EU on iso. Se on Matti ja anna talo Annalle."
    assert (
        tokens(tmp_path, text, case="sentence")
        == "talo on iso Matti näki talon EU on iso se on Matti ja anna talo Annalle\n"
    )


def test_duplicates_and_phrases(tmp_path):
    assert tokens(tmp_path, "a b\nA, b!\nc\n", deduplicate=True) == "a b\nc\n"
    assert stats(tmp_path)["words"] == {"kept": 3, "dropped": {"duplicate paragraph": 2}}
    filler = [f"{'x' * (n % 30 + 1)}{'y' * (n // 30)}" for n in range(900)]
    assert tokens(tmp_path, "\n".join(["New York"] * 20 + filler), phrases=True).startswith("new_york\n")


def test_a_huge_line_loses_no_word_and_fits_the_libraries(tmp_path):
    lines = tokens(tmp_path, "pitkähkö sana " * 320_000).splitlines()
    assert " ".join(lines) == ("pitkähkö sana " * 320_000).strip()
    assert max(len(line.split()) for line in lines) <= 10_000


def test_a_text_with_no_words_leaves_no_corpus(tmp_path):
    with pytest.raises(FinvecError, match="no words"):
        tokens(tmp_path, "1 2 3")
    assert not list((tmp_path / "corpus").iterdir())


def test_workers_find_the_lemmas_of_every_batch(tmp_path, monkeypatch):
    tokens(tmp_path, "dogs cats mice geese went children houses\n")
    monkeypatch.setattr(dictionary, "BATCH", 2)
    options = TokenOptions(lemmas=True)
    tokenize.tokenize([Articles(tmp_path / "articles")], tmp_path / "lemmas", "en", options, workers=2)
    assert (tmp_path / "lemmas/tokens.txt").read_text() == "dog cat mouse goose go child house\n"


def test_workers_split_a_long_text_as_a_plain_loop_does(tmp_path, monkeypatch):
    rng = random.Random(0)
    documents = [
        [
            [rng.choice(["yö", "päivä", "a", "öä"]) * rng.randint(1, 9) for _ in range(5)]
            for _ in range(rng.randint(1, 4))
        ]
        for _ in range(300)
    ]
    lines = [" ".join(line) for document in documents for line in document]
    text = "\n\n".join("\n".join(", ".join(line).title() for line in document) for document in documents)
    tokens(tmp_path, text)
    monkeypatch.setattr("finvec.parallel.BATCH_CHARACTERS", 1000)
    tokenize.tokenize([Articles(tmp_path / "articles")], tmp_path / "parts", "fi", TokenOptions(), workers=2)
    assert (tmp_path / "parts/tokens.txt").read_text(encoding="utf-8").splitlines() == lines
    assert list(zip(*read_vocabulary(tmp_path / "parts"))) == Counter(" ".join(lines).split()).most_common()
    assert list(np.load(tmp_path / "parts/documents.npy")) == list(map(len, documents))
