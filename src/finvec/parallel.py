"""Spread work over cores."""

import itertools
import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")
MOST_WORKERS = 8
BLOCK_ROWS = 2500
BATCH_CHARACTERS = 2_000_000
WAITING_PER_WORKER, MOST_WAITING = 3, 48
_workers_function: Callable[[Any], Any] | None = None
"""In a worker process of `ordered_map`, what it calls for each batch."""


def available_cores() -> int:
    """The cores that this process may use, which on a cluster are fewer than the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usual_workers() -> int:
    """How many processes a command starts."""
    return min(available_cores(), MOST_WORKERS)


def safe_workers() -> int:
    """How many processes a library call may start.

    Where processes are spawned, each runs the caller's script again, and few scripts guard against that.
    """
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return usual_workers() if method == "fork" else 1


def allowed_threads() -> int:
    """As many as BLAS takes: a workflow job's share of the cores, or else all of them."""
    from threadpoolctl import threadpool_info

    return min(
        (library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"),
        default=available_cores(),
    )


def in_blocks(function: Callable[[slice], R], rows: int) -> list[R]:
    """Call `function` for each block of so many rows, on threads. NumPy lets them run side by side."""
    blocks = [slice(start, min(start + BLOCK_ROWS, rows)) for start in range(0, rows, BLOCK_ROWS)]
    if len(blocks) <= 1:
        return list(map(function, blocks))
    with ThreadPoolExecutor(allowed_threads()) as pool:
        return list(pool.map(function, blocks))


def end_with_parent() -> None:
    """The workers of a killed process would wait for work for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _workers_function
    _workers_function = function
    end_with_parent()


def _call_in_worker(batch: Any) -> Any:
    assert _workers_function
    return _workers_function(batch)


def is_worker() -> bool:
    return _workers_function is not None


def map_ahead(pool: Executor, function: Callable[[T], R], batches: Iterator[T], workers: int) -> Iterator[R]:
    """Like `pool.map`, holding only a few batches at a time."""
    waiting: deque[Future[R]] = deque()
    for batch in batches:
        waiting.append(pool.submit(function, batch))
        if len(waiting) > min(WAITING_PER_WORKER * workers, MOST_WAITING):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def ordered_map(function: Callable[[T], R], batches: Iterator[T], workers: int) -> Generator[R, None, None]:
    """`map_ahead` in worker processes, of which no more are started than there are batches.

    A worker gets `function` once, and a forked one without a copy, so it may hold much data.
    """
    firsts = list(itertools.islice(batches, workers))
    workers, batches = len(firsts), itertools.chain(firsts, batches)
    if workers <= 1:
        yield from map(function, batches)
        return
    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(function,)) as pool:
        yield from map_ahead(pool, _call_in_worker, batches, workers)


def text_batches(items: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """Texts or documents, in groups that are worth a worker's while."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
