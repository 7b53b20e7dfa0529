import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, call

from finvec import FinvecError, load
from finvec.vectors.model import Vectors

LEMMA_MODEL = ROOT / "tests/models/format-1"


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def small():
    return Vectors(["a", "b"], np.eye(2, dtype=np.float32))


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_saved_model_answers_as_the_original_whose_folder_is_gone(tmp_path, in_memory):
    model = Vectors.load(shutil.copytree(LEMMA_MODEL, tmp_path / "old"), in_memory)
    if in_memory:  # which would show through a mapped file
        (tmp_path / "old/vectors.npy").write_bytes(bytes((tmp_path / "old/vectors.npy").stat().st_size))
    shutil.rmtree(tmp_path / "old")
    model.save(str(tmp_path / "deep/new"))
    saved, original = load(tmp_path / "deep/new"), load(LEMMA_MODEL)
    assert saved.card == original.card and saved.read_forms() == original.read_forms()
    for word in ("koira", "kissat", "pikajuna"):
        assert saved.similar(word, warn=False) == original.similar(word, warn=False)


def test_saving_goes_over_no_other_work_unasked(tmp_path, small):
    small.save(tmp_path / "model")
    (tmp_path / "thesis.tex").write_text("mine")
    (tmp_path / "link").symlink_to(tmp_path / "model")
    before = contents(tmp_path)
    with pytest.raises(FinvecError, match="already holds a model"):
        small.save(tmp_path / "model")
    for name, cause in {".": "holds other files", "thesis.tex": "is a file", "link": "is a link"}.items():
        with pytest.raises(FinvecError, match=cause):
            small.save(tmp_path / name, replace=True)
    assert contents(tmp_path) == before


def test_replacing_a_model_removes_its_files_and_keeps_the_users(tmp_path, small):
    load(LEMMA_MODEL).save(tmp_path)
    np.save(tmp_path / "mine.npy", [1])
    small.save(tmp_path, replace=True)
    assert set(map(str, contents(tmp_path))) == {"mine.npy", "model.json", "words.txt", "vectors.npy", "norms.npy"}
    assert load(tmp_path).words == ["a", "b"]
    np.save(tmp_path / "mean.npy", [1])
    with pytest.raises(FinvecError, match=r"mean\.npy: already exists"):
        load(LEMMA_MODEL).save(tmp_path, replace=True)


@pytest.mark.parametrize("failing_move", [0, 3, 8])
def test_an_interrupted_save_leaves_the_old_model(tmp_path, small, monkeypatch, failing_move):
    small.save(tmp_path)
    before, moves, rename = contents(tmp_path), [], Path.rename

    def interrupted(source, target):
        moves.append(source)
        if len(moves) == failing_move + 1:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        load(LEMMA_MODEL).save(tmp_path, replace=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "content"), [("model.json", '{"format": 1}'), ("words.txt", "koira\n"), ("forms.tsv", "koirien\n")]
)
def test_a_damaged_model_is_named(tmp_path, name, content):
    (shutil.copytree(LEMMA_MODEL, tmp_path / "m") / name).write_text(content)
    with pytest.raises(FinvecError, match="damaged"):
        load(tmp_path / "m").similar("koirien")


KILLED_SAVE = """
import os, sys, finvec

def die(event, _):
    if event == "os.rename" and next(renames, None) is None:
        os._exit(9)

model = finvec.load(sys.argv[1])
for count in range(100):
    folder = os.path.join(sys.argv[2], str(count))
    type(model)(["a", "b"], model.matrix[:2]).save(folder)
    if not os.fork():
        renames = iter(range(count))
        sys.addaudithook(die)
        model.save(folder, replace=True)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@pytest.mark.skipif(sys.platform == "win32", reason="the test forks")
def test_a_save_that_is_killed_at_any_move_leaves_a_whole_model(tmp_path):
    call(sys.executable, "-c", KILLED_SAVE, LEMMA_MODEL, tmp_path)
    left = [load(tmp_path / str(count)).words for count in range(len(list(tmp_path.iterdir())))]
    assert len(left) > 10 and left[:-1] == [["a", "b"]] * (len(left) - 1) and left[-1] == load(LEMMA_MODEL).words
