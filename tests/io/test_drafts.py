"""A writer that is killed at any point leaves the old files or the new, and no draft for long."""

import itertools
import subprocess
import sys

from finvec.io.drafts import atomic, draft_folder

REPLACE = """
import os, sys
from pathlib import Path
from finvec.io.drafts import staged

folder, events = Path(sys.argv[1]), []
def kill(event, _):
    if event == "os.rename":
        events.append(event)
        if len(events) > int(sys.argv[2]):
            os._exit(9)
sys.addaudithook(kill)
with staged(folder, [folder / "a", folder / "old"], seal="a") as new:
    (new / "a").write_text("new")
    (new / "b").write_text("new")
"""


def test_a_kill_before_each_move_is_undone_by_the_next_writer(tmp_path):
    for moves in itertools.count():
        folder = tmp_path / str(moves)
        folder.mkdir()
        for name in ("a", "old", "mine"):
            (folder / name).write_text("old")
        was_killed = subprocess.run([sys.executable, "-c", REPLACE, folder, str(moves)]).returncode == 9
        with atomic(folder / "next") as path:
            path.write_text("")
        found = {path.name: path.read_text() for path in folder.iterdir()}
        if not was_killed:
            break
        assert found == {"a": "old", "old": "old", "mine": "old", "next": ""}
    assert moves == 5 and found == {"a": "new", "b": "new", "mine": "old", "next": ""}


def test_a_living_writers_draft_is_left_alone(tmp_path):
    with draft_folder(tmp_path) as first:
        (first / "half").write_text("written")
        with draft_folder(tmp_path):
            assert (first / "half").exists()
    assert list(tmp_path.iterdir()) == []
