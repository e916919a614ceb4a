"""Building an index of the science sample and of ten times as much, then opening and linking with each.

    python -m benchmarks.index_build [--work DIR]

It takes about a quarter of an hour on two cores and 5 GB of disk. `--work` keeps the generated dump and
both indexes, and `--linking-only` then times those again.
"""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.generated_dump import generate
from benchmarks.processes import memory_samples
from topicscope.core.commands.real_data import real_data
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import link_papers
from topicscope.core.wikipedia.build import build_index
from topicscope.core.wikipedia.index import open_index


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory: int = 0
    """The peak of the resident memory of all its processes together."""
    disk: int = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--linking-only", action="store_true")
    options = parser.parse_args()
    if not shutil.which("bzip2"):
        sys.exit("This needs the bzip2 program.")
    with tempfile.TemporaryDirectory() as temporary:
        work = options.work or Path(temporary)
        if not options.linking_only:
            compare_builds(work)
        compare_linking(work / "index", work / "index10")


def compare_builds(work: Path) -> None:
    sample = sorted(real_data("wikipedia").glob("science-sample*.xml.bz2"))
    real_dump = real_data("wikipedia/real-dumps/enwiki-first-206-pages.xml.bz2")
    copies = generate(sample, real_dump, 9, work / "generated")
    copy_size, _ = _unpack(copies[:1])  # the others differ only in which templates they drew
    sample_size, bzip2 = _unpack(sample)
    print(f"bzip2 -dc on the sample: {bzip2.seconds:.1f} s, {bzip2.cpu_seconds:.1f} s of CPU\n")
    print("| Dump | XML | Time | CPU | s/GB | CPU s/GB | Memory | Peak disk | Index |\n" + "|---" * 9 + "|")
    _report_build(sample, sample_size, work / "index")
    _report_build(sample + copies, sample_size + copy_size * len(copies), work / "index10")


def _report_build(parts: Sequence[Path], size: int, out: Path) -> None:
    cost = _build(parts, out)
    cells = [
        open_index(out).name,
        _megabytes(size),
        *(f"{seconds:.0f} s" for seconds in (cost.seconds, cost.cpu_seconds)),
        *(f"{seconds / size * 1e9:.0f}" for seconds in (cost.seconds, cost.cpu_seconds)),
        *map(_megabytes, (cost.memory, cost.disk, _disk_use(out))),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def compare_linking(small: Path, large: Path) -> None:
    print("\n| CPU time | Sample | Ten times | Ratio |\n|---|---|---|---|")
    _compare("Opening", open_index, small, large)
    for name in ("mas-neural-networks.jsonl", "arxiv-machine-learning-10000.jsonl.gz"):
        papers = read_files([real_data(f"collections/{name}")]).papers
        _compare(f"Opening and linking {len(papers):,} papers", partial(_link, papers), small, large)


def _link(papers: Sequence[Paper], folder: Path) -> None:
    link_papers(papers, open_index(folder))


def _compare(label: str, work: Callable[[Path], object], *folders: Path) -> None:
    """The best of five runs, taken in turns."""
    best = dict.fromkeys(folders, float("inf"))
    for folder in folders * 5:
        start = time.process_time()
        work(folder)
        best[folder] = min(best[folder], time.process_time() - start)
    small, large = best.values()
    print(f"| {label} | {small * 1000:.1f} ms | {large * 1000:.1f} ms | {large / small:.2f} |", flush=True)


def _unpack(parts: Sequence[Path]) -> tuple[int, Cost]:
    start, cpu = time.perf_counter(), _children_cpu()
    size = 0
    with subprocess.Popen(["bzip2", "-dc", *parts], stdout=subprocess.PIPE) as bzip2:
        while bzip2.stdout and (block := bzip2.stdout.read(1 << 20)):
            size += len(block)
    return size, Cost(time.perf_counter() - start, _children_cpu() - cpu)


def _build(parts: Sequence[Path], out: Path) -> Cost:
    start, cpu, disk = time.perf_counter(), _children_cpu(), 0
    build = multiprocessing.get_context("spawn").Process(target=build_index, args=(parts, out))
    build.start()
    with memory_samples(build.pid or 0) as megabytes:
        while build.is_alive():
            with suppress(FileNotFoundError):  # temporary files come and go
                disk = max(disk, _disk_use(out))
            build.join(0.2)
    if build.exitcode:
        sys.exit("The build failed.")
    return Cost(time.perf_counter() - start, _children_cpu() - cpu, int(max(megabytes) * 1e6), disk)


def _children_cpu() -> float:
    return os.times().children_user + os.times().children_system


def _disk_use(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*"))


if __name__ == "__main__":
    main()
