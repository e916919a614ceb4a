"""Every feature through the Python API, the command line and the dashboard, at four sizes.

    python -m benchmarks.speed INDEX [--sizes 100 1000] [--through map api cli dashboard]

INDEX is a local index of the science sample. All of it takes about a quarter of an hour on two cores.
"""

import argparse
import json
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.processes import run_python
from benchmarks.workloads import SIZES, workload
from topicscope.core.settings import save_settings
lazy from benchmarks.speed_dashboard import visit

Rows = Iterator[tuple[str, str]]
RUNS, PATIENCE = 7, 60


def mapping(index: Path, files: list[Path]) -> Rows:
    """Medians over fresh processes, which take turns so that a busy moment slows both sides."""
    runs: list[tuple[float, ...]] = []
    start = time.perf_counter()
    while len(runs) < RUNS and time.perf_counter() < start + PATIENCE:
        ours, megabytes = _api("map", index, files)
        runs.append((*ours.values(), _api("yardstick", index, files)[0]["Yardstick"]))
    to_8, on_to_50, yardstick = map(median, zip(*runs, strict=True))
    yield "Yardstick", _time(yardstick)
    yield "File to summary of 8", _time(to_8)
    yield "As a ratio to the yardstick", f"{to_8 / yardstick:.2f}"
    yield "To 50, as a ratio to 8", f"{(to_8 + on_to_50) / to_8:.2f}"
    yield "Peak memory", f"{megabytes:,.0f} MB"


def api(index: Path, files: list[Path]) -> Rows:
    seconds, megabytes = _api("features", index, files)
    yield from ((work, _time(took)) for work, took in seconds.items())
    yield "Peak memory", f"{megabytes:,.0f} MB"


def cli(index: Path, files: list[Path]) -> Rows:
    for command in ("read", "link", "map", "missing"):
        done = run_python(
            "-c",
            "from topicscope.core.commands.main import main; main()",
            command,
            files[0],
            "--format",
            "json",
        )
        yield f"`topicscope {command}`", f"{_time(done.seconds)}, {done.megabytes:,.0f} MB"


def dashboard(index: Path, files: list[Path]) -> Rows:
    seconds, megabytes = visit(files[0], Path(os.environ["TOPICSCOPE_HOME"], "server.log"))
    yield from ((step, _time(took)) for step, took in seconds.items())
    yield "Peak memory of the server", f"{megabytes:,.0f} MB"


WAYS = {"map": mapping, "api": api, "cli": cli, "dashboard": dashboard}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--through", choices=WAYS, nargs="+", default=list(WAYS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workloads = {size: workload(size, Path(folder)) for size in options.sizes}
        for way in options.through:
            table = defaultdict(list)
            for size, files in workloads.items():
                os.environ["TOPICSCOPE_HOME"] = str(Path(folder, f"{way}-{size}"))
                save_settings(index_folder=str(options.index.resolve()))
                for name, cell in WAYS[way](options.index, files):
                    table[name].append(cell)
            print(f"\n| {way} |", *(f"{size:,} papers |" for size in workloads))
            print("|---" * (len(workloads) + 1) + "|")
            for name, cells in table.items():
                print(f"| {name} |", *(f"{cell} |" for cell in cells), flush=True)


def _api(part: str, index: Path, files: list[Path]) -> tuple[dict[str, float], float]:
    done = run_python("-m", "benchmarks.speed_api", part, index, *files)
    return json.loads(done.output), done.megabytes


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


if __name__ == "__main__":
    main()
