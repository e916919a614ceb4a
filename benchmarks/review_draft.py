"""CPU time of the panel's answers and of the exports, at 30 topics.

python -m benchmarks.review_draft INDEX [PAPERS...]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.workloads import workload
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map
from topicscope.core.render.export import export
from topicscope.core.render.viewer_data import ViewerData
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.wikipedia.index import open_index

SIZE = 30
TIMED_FORMATS = ("json", "markdown", "docx", "bibtex", "ris", "csv", "html")


def steps(topic_map: TopicMap) -> dict[str, Callable[[], object]]:
    data = ViewerData(topic_map)
    key = f"topic:{topic_map.graph.topics[topic_map.summary.sequence[-1]].title}"
    return {
        "Open the map": lambda: ViewerData(topic_map).scene(),
        "A topic": partial(data.answer, {"list": key, "needsList": True}),
        "Similar papers": partial(data.answer, {"list": "similar:0", "needsList": True}),
        **{format: partial(export, topic_map, format, SIZE) for format in TIMED_FORMATS},
    }


def seconds(step: Callable[[], object]) -> float:
    start = time.process_time()
    step()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path)
    parser.add_argument("papers", type=int, nargs="*", default=[10_000, 50_000])
    options = parser.parse_args()
    for count in options.papers:
        with tempfile.TemporaryDirectory() as folder:
            papers = read_files(workload(count, Path(folder))[:1]).papers
        start = time.process_time()
        topic_map = build_map(papers, open_index(options.index))
        mapping = time.process_time() - start
        print(f"\n| {count:,} papers | Seconds | Share of mapping |\n|---|---|---|")
        for name, step in steps(topic_map).items():
            taken = seconds(step)
            print(f"| {name} | {taken:.2f} | {taken / mapping:.2f} |", flush=True)


if __name__ == "__main__":
    main()
