"""Runs jobs on a few threads, so that one page's compiling overlaps another's searching."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

# More than there are cores, since a page often waits for a result that another is computing.
THREADS = 12


def start_all(jobs: Sequence[Callable[[], T]]) -> list[Future[T]]:
    """Start the jobs, in order. Unlike an executor's, these threads do not outlast Ctrl-C."""
    futures: list[Future[T]] = [Future() for _ in jobs]
    waiting: queue.SimpleQueue[int] = queue.SimpleQueue()
    for number in range(len(jobs)):
        waiting.put(number)

    def work() -> None:
        with suppress(queue.Empty):
            while True:
                number = waiting.get_nowait()
                try:
                    futures[number].set_result(jobs[number]())
                except BaseException as error:
                    futures[number].set_exception(error)

    for _ in range(min(THREADS, len(jobs))):
        threading.Thread(target=work, daemon=True).start()
    return futures
