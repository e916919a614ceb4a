"""Topic graph files: ours, which carry a version, and those of the paper's authors, which have none."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, get_args

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..errors import TopicScopeError
from ..papers.paper import Paper
from ..text.tokens import tokenize
from ..themes.term_counts import count_terms, word_use
from .names import bare_title
from .topic_graph import Edge, Topic, TopicGraph, TopicKind, relation

VERSION = 2
Json = dict[str, Any]

_PAPER_FIELDS = {
    "title": str, "abstract": str, "year": int, "venue": str, "doi": str, "url": str,
    "open_access_url": str, "citations": int, "retracted": bool, "work_type": str,
}  # fmt: skip
_BLANK = {field.name: field.default for field in fields(Paper) if field.name in _PAPER_FIELDS}
_TOPIC_SCORES = ("salience", "recurrence", "prominence")
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


@dataclass(frozen=True, eq=False)
class GraphFile:
    graph: TopicGraph
    papers: tuple[Paper, ...]
    sequence: tuple[int, ...] | None = None
    """The ground truth, in a labelled file."""


class _FormatError(Exception):
    """What is wrong with a file, without the file's name."""


def read_graph_file(path: Path) -> GraphFile:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise TopicScopeError(f"Could not read {path}: {error.strerror}. Check the path.") from error
    return parse_graph_file(content, path.name)


def parse_graph_file(content: bytes, name: str) -> GraphFile:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise TopicScopeError(
            f"{name} is not a topic graph file: it is not JSON ({error}). Check that it is whole."
        ) from error
    return graph_from_json(data, name)


def graph_to_json(file: GraphFile, with_text: bool = True) -> Json:
    """What `graph_from_json` reads. Without text, a document is only its ids and its topics."""
    graph = file.graph
    by_paper = graph.direct.T.tocsr().sorted_indices()
    topics, starts = by_paper.indices.tolist(), by_paper.indptr.tolist()
    to_json = _paper_to_json if with_text else _ids_to_json
    return {
        "version": VERSION,
        "query": graph.query,
        "topics": [_topic_to_json(topic) for topic in graph.topics],
        "edges": [list(edge) for edge in graph.edges],
        "extension_edges": sorted(map(list, graph.extension_edges)),
        "main_topic": graph.main_topic,
        "title_share": None if graph.title_share is None else graph.title_share.tolist(),
        "documents": [
            to_json(paper) | {"topics": topics[starts[row] : starts[row + 1]]}
            for row, paper in enumerate(file.papers)
        ],
        **({} if file.sequence is None else {"sequence": list(file.sequence)}),
    }


def graph_from_json(data: object, name: str = "The file") -> GraphFile:
    """Check and read a parsed file. `name` is what messages call it."""
    try:
        _refuse_newer(data, name)
        if not isinstance(data, dict) or not {"topics", "edges", "documents"} <= data.keys():
            raise _FormatError('it needs the keys "topics", "edges" and "documents"')
        return _graph_file(data)
    except _FormatError as error:
        raise TopicScopeError(
            f"{name} is not a valid topic graph file: {error}. Correct it, or export it again."
        ) from error


def _refuse_newer(data: object, name: str) -> None:
    if isinstance(data, dict) and _value(data, "version", int, 0) > VERSION:
        raise TopicScopeError(
            f"{name} has format version {data['version']}, and this TopicScope reads up to {VERSION}. "
            "Upgrade TopicScope to open it."
        )


def _graph_file(data: Json) -> GraphFile:
    topics = _topics(data)
    documents = _items(data, "documents", dict)
    papers = tuple(_paper(document, number) for number, document in enumerate(documents))
    linked = [_positions(document, "topics", len(topics)) for document in documents]
    edges = _edges(data, "edges", len(topics))
    _refuse_cycles(edges, topics)
    extension_edges = frozenset(_edges(data, "extension_edges", len(topics)))
    if unknown := extension_edges - set(edges):
        raise _FormatError(f'the extension edge {list(min(unknown))} is not among "edges"')
    main_topic = _value(data, "main_topic", int, None)
    _refuse_unknown([] if main_topic is None else [main_topic], "main_topic", len(topics))
    direct = relation(
        [topic for row in linked for topic in row],
        np.repeat(np.arange(len(papers)), [len(row) for row in linked]),
        (len(topics), len(papers)),
    )
    query, shares = _value(data, "query", str, ""), _shares(data, topics, papers)
    graph = TopicGraph(topics, edges, direct, main_topic, extension_edges, query, shares)
    return GraphFile(graph, papers, _sequence(data, topics))


def _topics(data: Json) -> tuple[Topic, ...]:
    topics = [_topic(entry) for entry in _items(data, "topics", dict)]
    if "version" not in data:  # the authors left a few articles and their categories unmerged
        articles = {topic.title for topic in topics if topic.kind == "article"}
        topics = [
            replace(topic, title=f"{topic.title} (category)")
            if topic.kind == "category" and topic.title in articles
            else topic
            for topic in topics
        ]
    for title, count in Counter(topic.title for topic in topics).items():
        if count > 1:
            raise _FormatError(f'{count} topics have the title "{title}"')
    return tuple(topics)


def _topic(entry: Json) -> Topic:
    title, kind = _value(entry, "title", str, ""), _value(entry, "kind", str, "article")
    if not title.strip():
        raise _FormatError('a topic has no "title"')
    if kind not in get_args(TopicKind):
        raise _FormatError(f'the kind of "{title}" is "{kind}", not article, category, phrase or own')
    merged = tuple(_items(entry, "merged", str))
    definition, label = _value(entry, "definition", str, ""), _value(entry, "label", str, "")
    return Topic(title, kind, merged, definition, label, *(_share(entry, key) for key in _TOPIC_SCORES))


def _share(entry: Json, key: str) -> float:
    value = entry.get(key, 0)
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise _FormatError(f'"{key}" is {value!r:.60}, which is not a number from 0 up')
    return value


def _topic_to_json(topic: Topic) -> Json:
    extras = {
        "merged": list(topic.merged),
        "definition": topic.definition,
        "label": topic.label,
        **{key: getattr(topic, key) for key in _TOPIC_SCORES},
    }
    return {"title": topic.title, "kind": topic.kind} | {key: value for key, value in extras.items() if value}


def _paper(document: Json, number: int) -> Paper:
    own_id = document.get("id")
    ids = (str(number if own_id is None else own_id), *_items(document, "other_ids", str))
    values = {key: _value(document, key, kind, None) for key, kind in _PAPER_FIELDS.items()}
    return Paper(
        ids,
        authors=tuple(_items(document, "authors", str)),
        columns=_columns(document),
        topics=tuple(_items(document, "given_topics", str)) if "given_topics" in document else None,
        **{key: value for key, value in values.items() if value is not None},
    )


def _columns(document: Json) -> tuple[tuple[str, str], ...]:
    pairs = _items(document, "columns", list)
    if any(list(map(type, pair)) != [str, str] for pair in pairs):
        raise _FormatError('"columns" must hold pairs of a header and a cell, both text')
    return tuple((header, cell) for header, cell in pairs)


def _ids_to_json(paper: Paper) -> Json:
    return {"id": paper.id, "other_ids": list(paper.ids[1:])} if len(paper.ids) > 1 else {"id": paper.id}


def _paper_to_json(paper: Paper) -> Json:
    lists = {"authors": list(paper.authors), "columns": list(map(list, paper.columns))}
    return {
        **_ids_to_json(paper),
        **{key: value for key, blank in _BLANK.items() if (value := getattr(paper, key)) != blank},
        **{key: value for key, value in lists.items() if value},
        **({} if paper.topics is None else {"given_topics": list(paper.topics)}),
    }


def _edges(data: Json, key: str, size: int) -> tuple[Edge, ...]:
    pairs = [_positions({key: pair}, key, size) for pair in _items(data, key, list)]
    for pair in pairs:
        if len(pair) != 2:
            raise _FormatError(f'"{key}" holds {pair}, which is not a pair of parent and child')
    return tuple(dict.fromkeys((parent, child) for parent, child in pairs))


def _refuse_cycles(edges: Sequence[Edge], topics: Sequence[Topic]) -> None:
    graph = nx.DiGraph(edges)
    if not nx.is_directed_acyclic_graph(graph):
        cycle = [topics[parent].title for parent, _ in nx.find_cycle(graph)]
        raise _FormatError(f"its edges form a cycle, {' → '.join([*cycle, cycle[0]])}")


def _shares(data: Json, topics: Sequence[Topic], papers: Sequence[Paper]) -> NDArray[np.float64] | None:
    if "title_share" not in data:
        found = count_terms(tokenize([paper.text for paper in papers]), min_texts=1)
        used = word_use([bare_title(topic.title) for topic in topics], found.keys, found.counts.T.sign())
        return (used > 0.99).sum(axis=1) / max(len(papers), 1)
    if data["title_share"] is None:
        return None
    shares = _value(data, "title_share", list, [])
    if len(shares) != len(topics) or not all(type(one) in (int, float) and 0 <= one <= 1 for one in shares):
        raise _FormatError('"title_share" must hold one number from 0 to 1 for each topic')
    return np.array(shares, np.float64)


def _sequence(data: Json, topics: Sequence[Topic]) -> tuple[int, ...] | None:
    if data.get("sequence") is None:
        return None
    sequence = _positions(data, "sequence", len(topics))
    for topic, count in Counter(sequence).items():
        if count > 1:
            raise _FormatError(f'"sequence" names "{topics[topic].title}" {count} times')
    return tuple(sequence)


def _positions(data: Json, key: str, size: int) -> list[int]:
    positions = _items(data, key, int)
    _refuse_unknown(positions, key, size)
    return positions


def _refuse_unknown(positions: Sequence[int], key: str, size: int) -> None:
    for position in positions:
        if not 0 <= position < size:
            raise _FormatError(f'"{key}" names topic {position}, but the {size} topics are numbered from 0')


def _items(data: Json, key: str, kind: type) -> list[Any]:
    items: list[Any] = _value(data, key, list, [])
    for item in items:
        if type(item) is not kind:
            raise _FormatError(f'"{key}" holds {item!r:.60}, which is not {_TYPE_NAMES[kind]}')
    return items


def _value(data: Json, key: str, kind: type, default: Any) -> Any:
    value = data.get(key)
    if value is not None and type(value) is not kind:
        raise _FormatError(f'"{key}" is {value!r:.60}, which is not {_TYPE_NAMES[kind]}')
    return default if value is None else value
