"""Finding topics and papers by typing."""

import re
import unicodedata

import numpy as np

from ..summary.topic_map import TopicMap

_ACCENTS = re.compile("[\u0300-\u036f]")


def find_topics(topic_map: TopicMap, typed: str) -> list[int]:
    """The topics with every typed word in one of their names, those with most papers first."""
    graph, words = topic_map.graph, _plain(typed).split()
    sizes = np.diff(graph.transitive.indptr)
    found = [
        position
        for position, topic in enumerate(graph.topics)
        if _holds(" ".join((topic.label, *topic.titles)), words)
    ]
    return sorted(found, key=lambda position: (-sizes[position], graph.topics[position].name))


def find_papers(topic_map: TopicMap, typed: str) -> list[int]:
    """The papers with every typed word in their text, authors or DOI, matches in the title first."""
    papers, words = topic_map.papers, _plain(typed).split()
    found = [
        position
        for position, paper in enumerate(papers)
        if _holds(" ".join((paper.text, paper.doi, *paper.authors)), words)
    ]
    return sorted(found, key=lambda position: not _holds(papers[position].title, words))


def _holds(text: str, words: list[str]) -> bool:
    plain = _plain(text)
    return bool(words) and all(word in plain for word in words)


def _plain(text: str) -> str:
    unaccented = text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return unaccented.lower().replace("-", " ")
