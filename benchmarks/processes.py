"""The time and peak memory of a process."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Finished(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


@contextmanager
def memory_samples(pid: int) -> Iterator[list[float]]:
    """The resident megabytes of a process and its children together, noted for as long as the block runs."""
    samples, ended, process = [0.0], threading.Event(), psutil.Process(pid)

    def sample() -> None:
        while not ended.wait(0.05):
            with suppress(psutil.Error):  # workers come and go
                samples.append(sum(one.memory_info().rss for one in (process, *process.children())) / 1e6)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        ended.set()


def run_python(*arguments: str | Path) -> Finished:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    with memory_samples(process.pid) as samples:
        output, notes = process.communicate()
    if process.returncode:
        sys.exit(notes.decode(errors="replace"))
    return Finished(time.perf_counter() - start, max(samples), output)
