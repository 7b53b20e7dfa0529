"""The share of a training's processor time that more cores cannot shorten, and the speed-up that this allows.

That is all of the main thread's time, and the time for which the other threads hold the GIL, which py-spy samples.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import typer

from finvec.config.schema.models import Model
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.parallel import available_cores
from finvec.training.run import train_model
from finvec.training.task import TrainingTask

SAMPLES_PER_SECOND = 200
CORES = (2, 16, 128)


def train(corpus: Path, method: str, dim: int, folder: Path) -> None:
    """Leave the processor seconds of the main thread, and of all threads, in FOLDER/seconds."""
    settings = Model(name="m", method=method, dim=dim, window=6, negative=6, min_count=2).training()
    main_before, all_before = time.thread_time(), time.process_time()
    train_model(TrainingTask(TokenizedCorpus(corpus), settings, available_cores(), folder))
    (folder / "seconds").write_text(f"{time.thread_time() - main_before} {time.process_time() - all_before}")


def main(corpus: Path, method: str, dim: int, train_in: Path | None = None) -> None:
    """CORPUS is a folder of results/corpora/. The kernel must have been compiled before."""
    if train_in:
        return train(corpus, method, dim, train_in)
    with tempfile.TemporaryDirectory() as name:
        folder, spy = Path(name), Path(sys.executable).with_name("py-spy")
        options = ["--gil", "--threads", "--nonblocking", "--format", "raw", "--rate", str(SAMPLES_PER_SECOND)]
        child = [sys.executable, __file__, str(corpus), method, str(dim), "--train-in", name]
        subprocess.run([spy, "record", *options, "--output", folder / "stacks", "--", *child], capture_output=True)
        main_seconds, all_seconds = map(float, (folder / "seconds").read_text().split())
        stacks = [line.rpartition(" ") for line in (folder / "stacks").read_text().splitlines()]
    gil_seconds = sum(int(count) for stack, _, count in stacks if "_worker (" in stack) / SAMPLES_PER_SECOND
    share = (main_seconds + gil_seconds) / all_seconds
    print(f"{all_seconds:.1f} s in all; main thread {main_seconds:.2f} s; GIL {gil_seconds:.2f} s; serial {share:.2%}")
    print("Amdahl's law:", ", ".join(f"{1 / (share + (1 - share) / n):.1f}x on {n} cores" for n in CORES))


if __name__ == "__main__":
    typer.run(main)
