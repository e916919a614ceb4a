"""Whether collections hold the same papers, so that a test on one is not held out from the other."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import blake2b
from pathlib import Path

import networkx as nx

from ..papers.paper import Paper

SHIPPED_FINGERPRINTS = Path(__file__).with_name("shipped_fingerprints.json")
_FINGERPRINT_SIZE = 8


def paper_hashes(papers: Iterable[Paper]) -> frozenset[str]:
    """Short hashes of the letters in titles, which stay the same whatever file the papers came in."""
    titles = ("".join(filter(str.isalnum, (paper.title or paper.abstract).lower())) for paper in papers)
    return frozenset(blake2b(title.encode(), digest_size=5).hexdigest() for title in titles if title)


def fingerprint(hashes: frozenset[str]) -> list[str]:
    """The smallest hashes, which are a random sample of the papers."""
    return sorted(hashes)[:_FINGERPRINT_SIZE]


def taught_shipped_model(hashes: frozenset[str]) -> bool:
    """Whether these papers include about half or more of a collection that the shipped model learned from."""
    return any(2 * len(hashes.intersection(sample)) >= len(sample) for sample in _shipped_fingerprints())


def overlapping_groups(collections: Mapping[str, frozenset[str]]) -> dict[str, str]:
    """A group's name for each collection. Two are in one group if they share most of the smaller's papers.

    >>> overlapping_groups({"all": frozenset("abcd"), "some": frozenset("abx"), "other": frozenset("dyz")})
    {'all': 'all', 'some': 'all', 'other': 'other'}
    """

    def overlap(one: str, other: str) -> bool:
        first, second = collections[one], collections[other]
        return 2 * len(first & second) > min(len(first), len(second))

    graph = nx.Graph([(one, other) for one in collections for other in collections if overlap(one, other)])
    graph.add_nodes_from(collections)
    return {name: min(nx.node_connected_component(graph, name)) for name in collections}


@cache
def _shipped_fingerprints() -> list[list[str]]:
    return [sample.split() for sample in json.loads(SHIPPED_FINGERPRINTS.read_bytes()).values()]
