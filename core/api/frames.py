"""Maps and their analyses as pandas tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..analysis.compare import TopicComparison
from ..analysis.overlap import branches, default_axes, overlap
from ..analysis.placement import place_papers
from ..analysis.reading_order import ReadingOrder
from ..analysis.trends import topic_trends
from ..missing.advice import Advice
from ..papers.paper import SHOWN_FIELDS, Paper
from ..summary.topic_map import TopicMap
from .arguments import GivenPapers

_MISSING_COLUMNS = (
    "id",
    "paper",
    "rank",
    "missing_topic",
    "score",
    "reason",
    "sentence",
    "discussed_in",
    "note",
)


def topics_frame(topic_map: TopicMap, size: int) -> pd.DataFrame:
    graph, order = topic_map.graph, ReadingOrder(topic_map)
    shown = topic_map.summary.sequence[:size]
    names = _names(topic_map, shown)
    parents = {edge.child: names[edge.parent] for edge in topic_map.summary.edges_at(size)}
    rows = []
    for position, number in enumerate(shown):
        topic, papers = graph.topics[number], graph.papers_of(number)
        rows.append({
            "name": topic.name,
            "parent": parents.get(position),
            "papers": len(papers),
            "share": len(papers) / max(graph.paper_count, 1),
            "terms": topic_map.space.telling_terms(papers),
            "read_first": [topic_map.papers[paper].id for paper, _ in order.read_first(number)],
            "kind": topic.kind,
            "title": topic.title,
            "definition": topic.definition,
        })  # fmt: skip
    return pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="rank"))


def papers_frame(topic_map: TopicMap, given: GivenPapers, size: int) -> pd.DataFrame:
    shown = topic_map.summary.sequence[:size]
    members = topic_map.graph.transitive[list(shown)].toarray()
    if given.table is None:
        return _with_topics(paper_table(topic_map.papers), topic_map, shown, members)
    position = {id: at for at, paper in enumerate(topic_map.papers) for id in paper.ids}
    rows = np.array(
        [
            position.get(paper.id, -1) if paper.text.strip() or paper.topics else -1
            for paper in given.row_papers
        ]
    )
    # The added column stands for the rows that are not on the map.
    members = np.pad(members, ((0, 0), (0, 1)))[:, rows]
    table = _with_columns(given.table, paper_id=[paper.id for paper in given.row_papers], mapped=rows >= 0)
    return _with_topics(table, topic_map, shown, members)


def placed_frame(topic_map: TopicMap, given: GivenPapers, size: int) -> pd.DataFrame:
    shown = topic_map.summary.sequence[:size]
    placed = place_papers(topic_map, given.in_order, shown)
    table = paper_table(given.papers) if given.table is None else given.table
    return _with_columns(
        _with_topics(table, topic_map, shown, placed.members),
        nearest_paper=[topic_map.papers[at].id if at >= 0 else None for at in placed.nearest],
        likeness=placed.likeness,
    )


def paper_table(papers: Sequence[Paper]) -> pd.DataFrame:
    """The columns of the papers' own files, and then the fields that those do not already name."""
    own = pd.DataFrame([dict(paper.columns) for paper in papers], index=range(len(papers)))
    fields = pd.DataFrame({name: [getattr(paper, name) for paper in papers] for name in SHOWN_FIELDS}).astype(
        {"year": "Int64", "citations": "Int64"}
    )
    return pd.concat([own, fields.drop(columns=own.columns, errors="ignore")], axis=1)


def trends_frame(topic_map: TopicMap, size: int) -> pd.DataFrame:
    shown = topic_map.summary.sequence[:size]
    trends = topic_trends(topic_map, shown)
    table = pd.DataFrame(
        trends.counts, pd.Index(_names(topic_map, shown), name="topic"), trends.years.tolist()
    )
    table.insert(0, "trend", list(map(str, trends.verdicts)))
    return table


def overlap_frame(topic_map: TopicMap, size: int) -> pd.DataFrame:
    under = branches(topic_map, size)
    rows, columns = (under[axis] for axis in axes) if (axes := default_axes(topic_map, size)) else ([], [])
    found = overlap(topic_map.graph, rows, columns)
    pairs = pd.MultiIndex.from_product(
        [_names(topic_map, rows), _names(topic_map, columns)], names=["topic", "other"]
    )
    values = {
        "papers": found.counts,
        "expected": found.expected,
        "rare": found.is_rare,
        "nested": found.is_nested,
    }
    return pd.DataFrame({name: array.ravel() for name, array in values.items()}, pairs).reset_index()


def comparison_frame(rows: Sequence[TopicComparison]) -> pd.DataFrame:
    leaders = {0: "first", 1: "second", None: None}
    return pd.DataFrame(
        [
            (row.topic.name, *row.counts, *row.shares, leaders[row.commoner_in], list(row.names))
            for row in rows
        ],
        columns=[
            "topic",
            "papers_first",
            "papers_second",
            "share_first",
            "share_second",
            "commoner_in",
            "names",
        ],
    )


def missing_frame(advice: Sequence[Advice]) -> pd.DataFrame:
    rows: list[tuple[object, ...]] = []
    for one in advice:
        paper = one.paper.id, one.paper.title
        rows += [
            (
                *paper,
                rank,
                gap.name,
                gap.score,
                gap.reason,
                gap.sentence,
                [source.id for source in gap.discussed_in],
                "",
            )
            for rank, gap in enumerate(one.missing, 1)
        ] or [(*paper, None, None, None, "", "", [], one.note)]
    return pd.DataFrame(rows, columns=_MISSING_COLUMNS).astype({"rank": "Int64", "score": float})


def _names(topic_map: TopicMap, topics: Sequence[int]) -> list[str]:
    return [topic_map.graph.topics[topic].name for topic in topics]


def _with_topics(
    table: pd.DataFrame, topic_map: TopicMap, shown: Sequence[int], members: NDArray[np.bool_]
) -> pd.DataFrame:
    """`members` has shape (shown topics, rows). A row's own topic is the smallest that holds it."""
    names = _names(topic_map, shown)
    rarity = [(len(topic_map.graph.papers_of(topic)), -position) for position, topic in enumerate(shown)]
    held = [np.flatnonzero(column).tolist() for column in members.T]
    return _with_columns(
        table,
        topic=[names[min(topics, key=rarity.__getitem__)] if topics else None for topics in held],
        all_topics=[[names[topic] for topic in topics] for topics in held],
    )


def _with_columns(table: pd.DataFrame, **columns: object) -> pd.DataFrame:
    """A copy with more columns, which never replace the caller's."""
    table = table.copy()
    for name, values in columns.items():
        while name in table.columns:
            name = f"map_{name}"
        table[name] = values
    return table
