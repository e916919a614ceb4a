"""How long missing topics take, from linked papers: `python -m benchmarks.missing_speed INDEX`."""

import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter

import psutil

from topicscope.core.commands.real_data import real_data
from topicscope.core.missing.advisor import Advisor
from topicscope.core.missing.field import saved_field
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map
from topicscope.core.wikipedia.index import open_index
from topicscope.core.wikipedia.provider import Provider

COLLECTIONS = ("causal-inference.jsonl", "arxiv-machine-learning-10000.jsonl.gz")


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def measure(name: str, provider: Provider, drafts: list[str]) -> None:
    topic_map = build_map(read_files([real_data(f"collections/{name}")]).papers, provider)
    start = perf_counter()
    advisor = Advisor(saved_field(topic_map, provider))
    advisor.advise()
    everything = perf_counter() - start
    draft = median(seconds(advisor.check, text, provider) for text in drafts)
    memory = psutil.Process().memory_info().rss / 2**30
    print(f"| {len(topic_map.papers):,} | {everything:.2f} s | {1000 * draft:.0f} ms | {memory:.2f} GB |")


def main(index: str) -> None:
    others = read_files([real_data("collections/fairness-accountability.jsonl")]).papers
    print("| Papers | All papers, fitting included | One draft | Memory held |\n|---|---|---|---|")
    for name in COLLECTIONS:
        measure(name, open_index(index), [paper.text for paper in others[:21]])


if __name__ == "__main__":
    main(*sys.argv[1:])
