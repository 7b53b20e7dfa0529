"""The small study that the tests of the workflow run and change."""

TEXT = "koira kissa hevonen haukkuu naukuu\nauto juna bussi kulkee ajaa\n" * 20
MODEL = {"name": "m", "method": "word2vec", "dim": 8, "sample": 0}
STUDY = {
    "language": "xx",
    "corpora": [{"name": "c", "path": "**/*.txt"}],
    "models": [MODEL],
    "tests": [{"name": "t", "path": "pairs.txt"}],
}


def snapshot(folder):
    return {path: path.is_file() and (path.stat().st_mtime_ns, path.read_bytes()) for path in folder.rglob("*")}


def stored_trainings(folder):
    """When each was written."""
    return {path.parent.name: path.stat().st_mtime_ns for path in folder.glob("results/store/trainings/*/vectors.npy")}
