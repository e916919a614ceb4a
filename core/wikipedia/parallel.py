"""Work spread over all cores, with little of it in memory at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice

CORES = os.process_cpu_count() or 1


def in_threads[Task, Result](work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Like `map`, for work that releases the interpreter's lock."""
    return _ordered(work, tasks, lambda: ThreadPoolExecutor(CORES))


def in_processes[Task, Result](work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Like `map`. The work and its tasks must be importable."""
    spawn = multiprocessing.get_context("spawn")
    workers = min(CORES, 61)  # the most that Windows allows
    return _ordered(work, tasks, lambda: ProcessPoolExecutor(workers, spawn, _follow_parent))


def _ordered[Task, Result](
    work: Callable[[Task], Result], tasks: Iterable[Task], start: Callable[[], Executor]
) -> Iterator[Result]:
    tasks = iter(tasks)
    opening = list(islice(tasks, 2))
    if len(opening) < 2:  # not worth starting anything
        yield from map(work, opening)
        return
    executor = start()
    running: deque[Future[Result]] = deque()
    try:
        for task in chain(opening, tasks):
            with _interrupts_deferred():
                running.append(executor.submit(work, task))
            if len(running) > CORES + 2:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback for a Ctrl-C that comes while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
