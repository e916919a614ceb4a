"""`topicscope missing` against `topicscope map`: `python -m benchmarks.missing_speed INDEX [SIZE]...`."""

import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import run_python
from benchmarks.workloads import SIZES, workload

_COMMAND = "from topicscope.core.commands.main import main; main()"


def cpu_seconds(command: str, file: Path, index: str) -> float:
    """Processor time, which other work on the machine disturbs less than it does wall time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run_python("-c", _COMMAND, command, file, "--wikipedia", index, "--format", "json")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(index: str, *sizes: str) -> None:
    print("| Papers | `map` | `missing` | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for size in map(int, sizes or SIZES):
            file = workload(size, Path(folder))[0]
            mapping, advising = (cpu_seconds(command, file, index) for command in ("map", "missing"))
            print(f"| {size:,} | {mapping:.1f} s | {advising:.1f} s | {advising / mapping:.2f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
