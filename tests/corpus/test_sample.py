"""Neither documents nor a sample may hinge on a stray empty line."""

import itertools
import json
import random
from collections import Counter

import pytest
from conftest import make_corpus

from finvec.config.schema.reading import Reading
from finvec.corpus.extract import read_documents
from finvec.corpus.readers import text
from finvec.corpus.tokens.sample import sample

NAMES = ["".join(letters) for letters in itertools.product("abcdefghij", repeat=4)]
LINES = [f"{name} on sana" for name in NAMES]


def corpus(folder, content, name="a.txt", **options):
    (folder / name).write_text(content)
    make_corpus(folder, [folder / name], **options)
    return (folder / "corpus/tokens.txt").read_text(), (folder / "corpus/documents.npy").read_bytes()


def documents(folder, content, **reading):
    (folder / "a.txt").write_text(content)
    return [document.text for document in read_documents([folder / "a.txt"], Reading(**reading))]


@pytest.mark.parametrize(("length", "strays"), [(200, [1]), (10_000, [5000]), (10_000, [3, 7, 900, 9000])])
@pytest.mark.parametrize("max_words", [None, 150])
def test_stray_empty_lines_change_neither_text_nor_documents(tmp_path, length, strays, max_words):
    lines = LINES[:length]
    clean = corpus(tmp_path, "\n".join(lines), max_words=max_words)
    for at in strays:
        lines.insert(at, "")
    assert corpus(tmp_path, "\n".join(lines), max_words=max_words) == clean


@pytest.mark.parametrize(("blocks", "length"), [(2, 3), (5, 40), (12, 800)])
def test_regular_empty_lines_divide_documents(tmp_path, blocks, length):
    expected = ["\n".join(LINES[at * length : (at + 1) * length]) for at in range(blocks)]
    assert documents(tmp_path, "\n\n".join(expected)) == expected


def test_the_documents_option_overrides_the_layout(tmp_path, caplog):
    halves = ["\n".join(LINES[:500]), "\n".join(LINES[500:1000])]
    assert documents(tmp_path, "\n\n".join(halves)) == LINES[:1000]
    assert "`documents: blocks`" in caplog.text
    assert documents(tmp_path, "\n\n".join(halves), documents="blocks") == halves
    assert documents(tmp_path, "a\n\nb\nc\n", documents="lines") == ["a", "b", "c"]
    assert documents(tmp_path, "a\n\nb\nc\n", documents="files") == ["a\nb\nc"]


def test_a_long_run_of_lines_among_blocks_is_no_document(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "LONGEST_DOCUMENT", 100)
    content = "\n\n".join(["a\nb", "\n".join(LINES[:30]), "c\nd"])
    assert documents(tmp_path, content) == ["a\nb", *LINES[:30], "c\nd"]


def test_a_sample_is_seeded_and_of_whole_documents(tmp_path):
    content = "".join(f"{'a' * n} b c\nd e\n\n" for n in range(1, 101))
    first, again, other = (corpus(tmp_path, content, max_words=100, seed=seed)[0] for seed in (1, 1, 2))
    assert first == again != other
    assert (len(first.split()), first.count("d e\n")) == (100, 20)
    assert len(corpus(tmp_path, "a b c d e f g h", max_words=3)[0].split()) == 3


def test_a_sample_of_a_few_long_documents_is_spread_over_all_of_them(tmp_path):
    books = [{"text": "\n".join(LINES[start : start + 2000])} for start in range(0, 10_000, 2000)]
    lines = corpus(tmp_path, json.dumps(books), "a.json", max_words=3000)[0].splitlines()
    assert len(lines) == 1000 and lines == sorted(set(lines) & set(LINES))
    per_tenth = Counter(line[0] for line in lines)
    assert len(per_tenth) == 10 and all(70 < count < 130 for count in per_tenth.values())


def test_a_sample_has_nearly_the_words_asked_for_and_never_more():
    rng = random.Random(0)
    for seed in range(100):
        lengths = rng.choices([1, 5, 300], k=rng.randint(1, 12))
        whole = [[["sana"] * rng.randint(1, 20) for _ in range(length)] for length in lengths]
        counts = [sum(map(len, lines)) for lines in whole]
        max_words = rng.randint(1, sum(counts))
        words = sum(len(line) for lines in sample(whole, counts, max_words, seed) for line in lines)
        assert 0.95 * max_words <= words <= max_words
