from dataclasses import astuple

import numpy as np
from conftest import finvec, random_vectors, write_vectors
from scipy.stats import ortho_group

from finvec import load
from finvec.apps.spell import corrections


def test_spelling(word_model, subword_model):
    assert finvec("spell", subword_model, "jouekkue").stdout.split()[:5] == ["word", "edits", "count", "joukkue", "1"]
    assert astuple(corrections(load(word_model), "Kiora")[0])[:2] == ("koira", 1)


def rotated(vectors):
    return np.array(list(vectors.values())) @ ortho_group.rvs(12, random_state=1)


def test_translation_recovers_a_rotation(tmp_path):
    source = random_vectors(200, 12)
    target = dict(zip((f"x{word}" for word in source), rotated(source)))
    pairs = [f"{word}\tx{word}\n" for word in source]
    (tmp_path / "train.tsv").write_text("".join(pairs[:100]))
    (tmp_path / "test.tsv").write_text("".join(pairs[99:199]) + "aaab-b\txaaab\nabjj\txaaaa\n")
    files = write_vectors(tmp_path / "a.vec", source), write_vectors(tmp_path / "b.vec", target), tmp_path / "train.tsv"
    done = finvec("translate", *files, "abjj", "--test", tmp_path / "test.tsv")
    assert done.stdout.split()[:6] == ["word", "translation", "score", "abjj", "xabjj", "1.000"]
    assert "P@1   99.0%" in done.stdout
    assert "On 100 held-out words. Left out: 1 unknown to a model, 1 also" in done.stderr
