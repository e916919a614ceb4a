"""Live Wikipedia against a local index of the same pages: requests, seconds and agreement.

The wiki is Debian's MediaWiki on loopback, holding the machine-learning slice and the tests' awkward pages.
A gateway in front of it enforces Wikipedia's rate limits, and adds 300 ms to each reply.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

from tests.live.awkward import awkward_pages
from tests.live.mediawiki import add_pages, importable, in_front_of, install, rate_limited, serving
from tests.net.replay import ReplayServer
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.read import read_files
from topicscope.core.pipeline import build_map
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.choice import choose_provider
from topicscope.core.wikipedia.dump import read_pages
from topicscope.core.wikipedia.index import LocalIndex
from topicscope.core.wikipedia.pages import Page
from topicscope.core.wikipedia.provider import Provider

DEVELOPMENT = ("anomaly detection", "clustering methods", "latent dirichlet allocation")
HELD_OUT = ("dimensionality reduction", "neural networks", "statistical relational learning")
DELAY = 0.3
CONTACT = "benchmark@example.org"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wiki", type=Path, help="a folder for the wiki; filling it takes minutes, once")
    folder = parser.parse_args().wiki.resolve()
    shared = Path(os.environ.get("TOPICSCOPE_TEST_DATA", "../shared"))
    collections = {
        query: _papers(shared, f"mas-{query.replace(' ', '-')}.jsonl") for query in DEVELOPMENT + HELD_OUT
    }
    pages = list(read_pages(shared / "wikipedia" / "machine-learning-slice.xml.bz2"))
    _fill(folder, pages, [paper for papers in collections.values() for paper in papers])
    collections["machine learning"] = _papers(shared, "arxiv-machine-learning-10000.jsonl.gz")[:2000]
    local = LocalIndex("the slice", encyclopedia_of(pages))

    print(
        "| Collection | Papers | First map, s | Requests | Repeat | With a contact, s | Same of 8 | No query |"
    )
    print("|---|---|---|---|---|---|---|---|")
    with serving(folder) as api:
        same = {query: _measure(api, local, query, papers) for query, papers in collections.items()}
        for name, queries in (("development", DEVELOPMENT), ("held out", HELD_OUT)):
            print(f"Same of 8, {name}: {mean(same[query] for query in queries):.2f}")
        # The second map finds the minute's allowance spent.
        with _gateway(api, contact="") as gateway:
            for query in (*HELD_OUT[:2], "machine learning"):
                seconds = _first_topics(collections[query], choose_provider("live"), query)[1]
                print(
                    f"No contact, {query}: {seconds:.1f} s, {len(gateway.requests)} requests so far",
                    flush=True,
                )


def _papers(shared: Path, name: str) -> Sequence[Paper]:
    return read_files([shared / "collections" / name]).papers


def _fill(folder: Path, pages: list[Page], papers: list[Paper]) -> None:
    if not (folder / "LocalSettings.php").exists():
        install(folder, [importable(pages)])
    if not (folder / "filled").exists():
        add_pages(folder, [importable(awkward_pages(papers, [page.title for page in pages]))])
        (folder / "filled").touch()


@contextmanager
def _gateway(api: str, contact: str) -> Iterator[ReplayServer]:
    """With an empty cache."""
    with in_front_of(api, DELAY) as server, tempfile.TemporaryDirectory() as home:
        server.answer = rate_limited(server.answer)
        os.environ.update(
            TOPICSCOPE_WIKIPEDIA_API=server.url, TOPICSCOPE_HOME=home, TOPICSCOPE_CONTACT=contact
        )
        yield server


def _measure(api: str, local: Provider, query: str, papers: Sequence[Paper]) -> int:
    live = choose_provider("live")
    with _gateway(api, CONTACT) as gateway:
        first_seconds = _first_topics(papers, None, query)[1]
        topics, seconds = _first_topics(papers, live, query)
        requests = len(gateway.requests)
        _first_topics(papers, live, query)
        repeated = len(gateway.requests) - requests
        same = len(topics & _first_topics(papers, local, query)[0])
        unasked = len(_first_topics(papers, live, "")[0] & _first_topics(papers, local, "")[0])
    cells = (
        query,
        f"{len(papers):,}",
        f"{first_seconds:.1f}",
        requests,
        repeated,
        f"{seconds:.1f}",
        same,
        unasked,
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return same


def _first_topics(papers: Sequence[Paper], provider: Provider | None, query: str) -> tuple[set[str], float]:
    """The titles of the first eight topics, and the seconds that the whole map took."""
    start = time.perf_counter()
    topic_map = build_map(papers, provider, query)
    titles = {topic_map.graph.topics[topic].title for topic in topic_map.summary.sequence[:8]}
    return titles, time.perf_counter() - start


if __name__ == "__main__":
    main()
