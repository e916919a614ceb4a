"""Live Wikipedia against a local index of the same pages: requests, seconds and agreement.

The wiki is Debian's MediaWiki on loopback, holding the machine-learning slice and the tests' awkward pages.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from tests.live.awkward import UPKEEP, awkward_pages
from tests.live.mediawiki import importable, in_front_of, install, serving
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.dump import read_pages
from topicscope.core.wikipedia.index import LocalIndex
from topicscope.core.wikipedia.live import LiveWikipedia
from topicscope.core.wikipedia.pages import Page
from topicscope.core.wikipedia.provider import Provider

DEVELOPMENT = ("anomaly detection", "clustering methods", "latent dirichlet allocation")
HELD_OUT = ("dimensionality reduction", "neural networks", "statistical relational learning")
DELAY = 0.3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wiki", type=Path, help="a folder for the wiki; filling it takes minutes, once")
    folder = parser.parse_args().wiki.resolve()
    shared = Path(os.environ.get("TOPICSCOPE_TEST_DATA", "../shared"))
    collections = {
        query: _papers(shared, f"mas-{query.replace(' ', '-')}.jsonl") for query in DEVELOPMENT + HELD_OUT
    }
    pages = list(read_pages(shared / "wikipedia" / "machine-learning-slice.xml.bz2"))
    if not (folder / "filled").exists():
        _fill(folder, pages, [paper for papers in collections.values() for paper in papers])
    collections["machine learning"] = _papers(shared, "arxiv-machine-learning-10000.jsonl.gz")[:2000]
    local = LocalIndex("the slice", encyclopedia_of(pages))

    print("| Collection | Papers | Requests | On a repeat | Seconds | Same of 8 | Without a query |")
    print("|---|---|---|---|---|---|---|")
    with serving(folder) as api:
        same = {query: _measure(api, local, query, papers) for query, papers in collections.items()}
    for name, queries in (
        ("development", DEVELOPMENT),
        ("held out", HELD_OUT),
        ("all six", DEVELOPMENT + HELD_OUT),
    ):
        print(f"Same of 8, {name}: {mean(same[query] for query in queries):.2f}")


def _papers(shared: Path, name: str) -> Sequence[Paper]:
    return read_files([shared / "collections" / name]).papers


def _fill(folder: Path, pages: list[Page], papers: list[Paper]) -> None:
    marked = [page if page.redirect else page._replace(text=f"{page.text}\n{UPKEEP}") for page in pages]
    install(folder, [importable(marked + awkward_pages(papers, [page.title for page in pages]))])
    (folder / "filled").touch()


def _measure(api: str, local: Provider, query: str, papers: Sequence[Paper]) -> int:
    with in_front_of(api, DELAY) as server, tempfile.TemporaryDirectory() as home:
        os.environ.update(TOPICSCOPE_WIKIPEDIA_API=server.url, TOPICSCOPE_HOME=home)
        start = time.perf_counter()
        live = _first_topics(papers, LiveWikipedia(), query)
        seconds, requests = time.perf_counter() - start, len(server.requests)
        _first_topics(papers, LiveWikipedia(), query)
        repeated = len(server.requests) - requests
        same = len(live & _first_topics(papers, local, query))
        unasked = len(_first_topics(papers, LiveWikipedia(), "") & _first_topics(papers, local, ""))
    print(
        f"| {query} | {len(papers):,} | {requests} | {repeated} | {seconds:.1f} | {same} | {unasked} |",
        flush=True,
    )
    return same


def _first_topics(papers: Sequence[Paper], provider: Provider, query: str) -> set[str]:
    topic_map = build_map(papers, provider, query, size=8)
    return {topic_map.graph.topics[topic].title for topic in topic_map.summary.sequence}


if __name__ == "__main__":
    main()
