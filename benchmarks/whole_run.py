"""The time, memory and disk of each rule of a full-size study, from a local mirror, beside the plain script."""

import os
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import typer
import yaml
from timing import FINVEC, Cost, measure, megabytes

from finvec.config.load import read_config
from finvec.pipeline import ROOT


class Watcher:
    """Follows a run's jobs, and the space that it takes."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.free, self.disk = folder, shutil.disk_usage(folder).free, 0
        self.jobs: dict[str, Cost] = {}
        self.began: dict[str, float] = {}

    def __call__(self, run: psutil.Process) -> None:
        self.disk = max(self.disk, self.free - shutil.disk_usage(self.folder).free)
        for job in run.children():
            if "/scripts/" in " ".join(job.cmdline()):
                name = job.cmdline()[-1].rpartition("logs/")[2].rstrip("'").removesuffix(".log")
                seconds = (now := time.perf_counter()) - self.began.setdefault(name, now)
                self.jobs[name] = Cost(seconds, max(megabytes(job), self.jobs.get(name, Cost(0, 0)).megabytes))


def folder_sizes(folder: Path) -> Counter[str]:
    """By shelf of the store, and by training and model."""
    sizes = Counter[str]()
    for path in filter(Path.is_file, folder.glob("res*/*/**/*")):
        parts = path.relative_to(folder).parts
        sizes["/".join(parts[1:4] if "trainings" in parts or "models" in parts else parts[1:3])] += path.stat().st_size
    return sizes


def study_of(best: bool, address: str) -> dict[str, object]:
    """The corpus and models of configs/quick.yaml, or of the recipe `best`."""
    corpus = {"name": "padded", "wikipedia": "latest", "mirror": address}
    if not best:
        return {"corpora": [corpus], "models": read_config(ROOT / "configs/quick.yaml")["models"]}
    return {"corpora": [corpus | {"recipe": "best"}], "models": [{"name": "best", "recipe": "best"}]}


def main(
    mirror: Path, pairs: Path, folder: Path, best: bool = False, peer: bool = False, patience: float | None = None
) -> None:
    """MIRROR is from build_dump.py, and FOLDER must be new. The peer is stopped after PATIENCE times finvec's time."""
    folder.mkdir(parents=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=mirror)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        local = study_of(best, f"http://127.0.0.1:{server.server_port}") | {
            "tests": [{"name": "thesis", "path": str(pairs.resolve())}],
            "references": [],
        }
        (folder / "local.yaml").write_text(yaml.safe_dump(local), encoding="utf-8")
        command, watcher = (*FINVEC, "run", "--configfile", "local.yaml"), Watcher(folder)
        ours = measure(*command, every=0.3, watch=watcher, cwd=folder)
        server.shutdown()
    for name, cost in watcher.jobs.items():
        print(f"{cost}  {name}")
    for name, size in folder_sizes(folder).most_common():
        if size >> 20:
            print(f"{size >> 20:6} MB  {name}")
    print(f"{ours}  the whole run on {os.cpu_count()} cores; at most {watcher.disk >> 20} MB of disk")
    print(f"{measure(*command, cwd=folder)}  a second run", flush=True)
    if peer:
        script, dump = Path(__file__).with_name("plain_script.py"), next(mirror.rglob("*.bz2"))
        start = time.perf_counter()
        try:
            limit = patience and patience * ours.seconds
            subprocess.run([sys.executable, script, dump, pairs, folder], check=True, timeout=limit)
        except subprocess.TimeoutExpired:
            print("stopped unfinished")
        theirs = time.perf_counter() - start
        print(f"{theirs:7.1f} s  the plain script; {theirs / ours.seconds:.1f}x")


if __name__ == "__main__":
    typer.run(main)
