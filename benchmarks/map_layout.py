"""How the maps of the real collections lay out.

python -m benchmarks.map_layout INDEX
"""

import argparse
import time
from itertools import combinations
from pathlib import Path
from statistics import median

from topicscope.core.commands.real_data import real_data
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map
from topicscope.core.render.layout import Frame, lay_out
from topicscope.core.render.rows import SMALLEST_SCALE
from topicscope.core.wikipedia.index import open_index

SIZES = (8, 15, 30, 50)
LAPTOP_PANE = (900, 476)
"""What the map has of a 1366×768 window."""


def crossings(frame: Frame) -> int:
    return sum(
        one.column == other.column and (one.start_y - other.start_y) * (one.end_y - other.end_y) < 0
        for one, other in combinations(frame.lines, 2)
    )


def fits(frame: Frame) -> bool:
    return min(LAPTOP_PANE[0] / frame.width, LAPTOP_PANE[1] / frame.height) >= SMALLEST_SCALE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path)
    index = open_index(parser.parse_args().index)
    layouts, seconds = [], []
    for path in sorted(real_data("collections").glob("*.jsonl")):
        query = path.stem.removeprefix("mas-").replace("-", " ")
        topic_map = build_map(read_files([path]).papers, index, query)
        start = time.process_time()
        layouts.append(lay_out(topic_map.graph, topic_map.summary))
        seconds.append(time.process_time() - start)
    print("| T | Fit without scrolling | Crossings, median | Crossings, most |\n|---|---|---|---|")
    for size in SIZES:
        frames = [layout.frames[:size][-1] for layout in layouts]
        counts = [crossings(frame) for frame in frames]
        print(f"| {size} | {sum(map(fits, frames))} of {len(frames)} | {median(counts):g} | {max(counts)} |")
    print(f"\nLaying out every size: median {1000 * median(seconds):.0f} ms of CPU time.")


if __name__ == "__main__":
    main()
