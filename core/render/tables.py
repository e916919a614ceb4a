"""A summary for other programs: a spreadsheet of its papers, and its graph."""

import io

from ..summary.topic_map import TopicMap
from .escaping import one_line, spreadsheet_csv
from .facts import credits, own_papers, wikipedia_address

_COLUMNS = (
    "id", "title", "topics", "inherited_topics", "authors", "year", "venue", "citations", "retracted",
    "doi", "url", "open_access_url", "abstract", "credit",
)  # fmt: skip


def to_csv(topic_map: TopicMap, size: int) -> bytes:
    """A row for each paper. Credit is a column, since a last line would be read as one more paper."""
    graph = topic_map.graph
    own: list[list[str]] = [[] for _ in topic_map.papers]
    inherited: list[list[str]] = [[] for _ in topic_map.papers]
    for topic in topic_map.summary.sequence[:size]:
        mentioning = set(own_papers(graph, topic).tolist())
        for number in graph.papers_of(topic).tolist():
            (own if number in mentioning else inherited)[number].append(graph.topics[topic].name)
    credit = " ".join(credits(topic_map.provenance))
    rows = (
        (
            "; ".join(paper.ids), paper.title, "; ".join(own[number]), "; ".join(inherited[number]),
            "; ".join(paper.authors), paper.year, paper.venue, paper.citations,
            "yes" if paper.retracted else "", paper.doi, paper.url, paper.open_access_url, paper.abstract,
            credit,
        )
        for number, paper in enumerate(topic_map.papers)
    )  # fmt: skip
    return spreadsheet_csv([_COLUMNS, *rows])


def to_graphml(topic_map: TopicMap, size: int) -> bytes:
    import networkx as nx  # slow to load, and CSV does without it

    graph = topic_map.graph
    network = nx.DiGraph(credit=" ".join(credits(topic_map.provenance)))
    for position, number in enumerate(topic_map.summary.sequence[:size]):
        topic = graph.topics[number]
        network.add_node(
            f"n{position}",
            label=one_line(topic.name),
            title=one_line(topic.title),
            kind=topic.kind,
            rank=position + 1,
            is_main=number == graph.main_topic,
            papers=len(graph.papers_of(number)),
            own_papers=len(own_papers(graph, number)),
            definition=one_line(topic.definition),
            url=wikipedia_address(topic),
        )
    for edge in topic_map.summary.edges_at(size):
        network.add_edge(f"n{edge.parent}", f"n{edge.child}", is_extension=edge.is_extension)
    out = io.BytesIO()
    nx.write_graphml(network, out, named_key_ids=True)
    return out.getvalue()
