"""A summary as the skeleton of a literature review, in Markdown."""

from collections.abc import Iterator

from ..papers.paper import Paper
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .escaping import escape_markdown
from .facts import byline, coverage, covering_sizes, credits, paper_address, wikipedia_address
from .outline import Entry, outline, remarks
from .shelves import UNCOVERED, Papers, Shelves

_PAPERS_LISTED = 8
_DEEPEST_HEADING = 6


def to_markdown(topic_map: TopicMap, size: int) -> bytes:
    shelves, entries = Shelves(topic_map), outline(topic_map.summary, size)
    sequence, topics = topic_map.summary.sequence, topic_map.graph.topics
    contents = ["  " * e.depth + "- " + escape_markdown(topics[sequence[e.position]].name) for e in entries]
    blocks = [
        f"# {escape_markdown(topic_map.provenance.name)}",
        coverage(topic_map, size),
        "\n".join(contents),
    ]
    for entry in entries:
        blocks += _section(topic_map, entry, shelves.orders(sequence[entry.position])["relevance"])
    if left_out := int((covering_sizes(topic_map) > size).sum()):
        papers = shelves.orders(UNCOVERED)["relevance"][:left_out]
        blocks += ["## Not covered", f"*{counted(left_out)}*", _paper_list(topic_map, papers)]
    blocks += ["---", escape_markdown(" ".join(credits(topic_map.provenance)))]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _section(topic_map: TopicMap, entry: Entry, papers: Papers) -> Iterator[str]:
    topic = topic_map.graph.topics[topic_map.summary.sequence[entry.position]]
    yield "#" * min(entry.depth + 2, _DEEPEST_HEADING) + " " + escape_markdown(topic.name)
    source = f"([Wikipedia]({address}))" if (address := wikipedia_address(topic)) else ""
    yield f"*{escape_markdown(remarks(topic_map, entry))}* {source}".rstrip()
    if topic.definition:
        yield "> " + escape_markdown(topic.definition)
    yield _paper_list(topic_map, papers)


def _paper_list(topic_map: TopicMap, papers: Papers) -> str:
    lines = [f"- {_citation(topic_map.papers[number])}" for number in papers[:_PAPERS_LISTED]]
    more = len(papers) - len(lines)
    return "\n".join([*lines, f"- … and {more:,} more"] if more else lines)


def _citation(paper: Paper) -> str:
    title = escape_markdown(paper.title or f"Paper {paper.id}")
    linked = f"[{title}]({address})" if (address := paper_address(paper)) else title
    return " · ".join(
        filter(None, (linked, escape_markdown(byline(paper)), "**Retracted**" if paper.retracted else ""))
    )
