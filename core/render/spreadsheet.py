"""A map's papers with their topics, as a spreadsheet."""

from collections import Counter

from ..analysis.marks import Marks
from ..papers.paper import Paper
from ..papers.work_types import is_review
from ..summary.topic_map import TopicMap
from .citations import citation_keys
from .coverage import own_papers
from .credits import small_print
from .escaping import spreadsheet_csv

Columns = dict[str, list[object]]


def to_csv(topic_map: TopicMap, size: int, marks: Marks) -> bytes:
    """A row for each paper. Credit is a column, since a last line would be read as one more paper."""
    graph, papers = topic_map.graph, topic_map.papers
    own: list[list[str]] = [[] for _ in papers]
    inherited: list[list[str]] = [[] for _ in papers]
    for topic in topic_map.summary.sequence[:size]:
        members = set(own_papers(graph, topic).tolist())
        for number in graph.papers_of(topic).tolist():
            (own if number in members else inherited)[number].append(graph.topics[topic].name)

    def field(name: str) -> list[object]:
        return [getattr(paper, name) for paper in papers]

    columns: Columns = {
        "id": ["; ".join(paper.ids) for paper in papers],
        "title": field("title"),
        "topics": ["; ".join(names) for names in own],
        "inherited_topics": ["; ".join(names) for names in inherited],
        "authors": ["; ".join(paper.authors) for paper in papers],
        **{name: field(name) for name in ("year", "venue", "citations")},
        "retracted": [_yes(paper.retracted) for paper in papers],
        **{name: field(name) for name in ("doi", "url", "open_access_url", "abstract")},
        "credit": [" ".join(small_print(topic_map))] * len(papers),
        "review": [_yes(is_review(paper)) for paper in papers],
        "citation_key": list(citation_keys(papers, topic_map.provenance)),
    }
    marked: Columns = {
        "starred": [_yes(marks.is_starred(paper)) for paper in papers],
        "read": [_yes(marks.is_read(paper)) for paper in papers],
        "my_note": [marks.note_on_paper(paper) for paper in papers],
    }
    columns |= {name: cells for name, cells in marked.items() if any(cells)}
    for name, cells in _uploaded_columns(papers).items():
        if name in columns and [str(cell or "") for cell in columns[name]] == cells:
            continue
        while name in columns:
            name += " (uploaded)"
        columns[name] = cells
    return spreadsheet_csv([columns, *zip(*columns.values(), strict=True)])


def _uploaded_columns(papers: tuple[Paper, ...]) -> Columns:
    """The columns of the user's own tables. A header that a table repeats is numbered."""
    columns: Columns = {}
    for row, paper in enumerate(papers):
        seen: Counter[str] = Counter()
        for header, cell in paper.columns:
            seen[header] += 1
            name = header if seen[header] == 1 else f"{header} ({seen[header]})"
            if name not in columns:
                columns[name] = [""] * len(papers)
            columns[name][row] = cell
    return columns


def _yes(is_so: bool) -> str:
    return "yes" if is_so else ""
