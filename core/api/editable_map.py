"""The map that the Python API gives: it makes tables, takes edits and shows itself in a notebook."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from numbers import Integral
from typing import Any

import pandas as pd
lazy import networkx as nx

from ..analysis.codebook import COLUMNS, codebook_rows, parse_codebook, read_codebook
from ..analysis.edit import Action, Edit, OwnTopic
from ..analysis.edit_checks import check_edit
from ..analysis.history import describe_edits
from ..analysis.revise import WHOLE, View, revise
from ..errors import TopicScopeError
from ..graph.fate import fate_of
from ..graph.find_topic import find_topic
from ..papers.choices import Columns
from ..summary.summary import DEFAULT_SIZE
from ..summary.topic_map import TopicMap
from ..text.messages import counted
from . import frames
from .arguments import GivenPapers, Ids, Papers, as_ids, as_papers, check_count
lazy from .notebook import framed_viewer

_NAMES_IN_REPR = 4


@dataclass(frozen=True, eq=False)
class MapHistory:
    """How a map came about, so that it can be edited again or saved with its edits undoable."""

    built: TopicMap
    given: GivenPapers
    edits: tuple[Edit, ...] = ()
    view: View = WHOLE
    is_outdated: bool = False
    """Whether an earlier release built it, whose order of topics is then kept."""

    def revised(self) -> TopicMap:
        return revise(self.built, self.edits, self.view, keep_order=self.is_outdated)


@dataclass(frozen=True, eq=False, repr=False)
class EditableMap(TopicMap):
    """Papers, their topic graph and its nested summaries. Every edit gives a new map.

    `size` is the number of topics: by default 8, or enough to show all the user's own.
    """

    known_history: MapHistory | None = None

    @classmethod
    def of(cls, history: MapHistory, revised: TopicMap | None = None) -> EditableMap:
        revised = revised or history.revised()
        values = {field.name: getattr(revised, field.name) for field in fields(TopicMap)}
        return cls(**values, known_history=history)

    @property
    def history(self) -> MapHistory:
        return self.known_history or MapHistory(self, GivenPapers(self.papers))

    def topics_frame(self, size: int | None = None) -> pd.DataFrame:
        """A row for each topic, in the order grown."""
        return frames.topics_frame(self, self._size(size))

    def papers_frame(self, size: int | None = None) -> pd.DataFrame:
        """The caller's rows and columns, in their order, with each paper's `topic` and `all_topics`."""
        return frames.papers_frame(self, self.history.given, self._size(size))

    def trends_frame(self, size: int | None = None) -> pd.DataFrame:
        """Each topic's papers by year, and whether its share is rising or fading."""
        return frames.trends_frame(self, self._size(size))

    def overlap_frame(self, size: int | None = None) -> pd.DataFrame:
        """The papers that pairs of topics share: those of a codebook's first two branches, or else all."""
        return frames.overlap_frame(self, self._size(size))

    def codebook_frame(self, size: int | None = None) -> pd.DataFrame:
        """The topics as a codebook, which `with_codebook` takes."""
        return pd.DataFrame(codebook_rows(self, self._size(size)), columns=COLUMNS)

    def edits_frame(self) -> pd.DataFrame:
        """The edits so far, oldest first."""
        edits = self.history.edits
        said = describe_edits(edits, self.history.built)
        rows = [
            (one.action, one.topic, one.to, list(one.papers), words)
            for one, words in zip(edits, said, strict=True)
        ]
        return pd.DataFrame(rows, columns=["action", "topic", "to", "papers", "description"])

    def place(
        self, papers: Papers, size: int | None = None, *, columns: Columns | None = None
    ) -> pd.DataFrame:
        """The topics of this map that other papers belong to. Nothing is sent anywhere, and the map stays."""
        if not self.papers:
            raise TopicScopeError("This map has no papers left to compare with. Undo an exclusion or filter.")
        return frames.placed_frame(self, as_papers(papers, columns), self._size(size))

    def to_networkx(self, size: int | None = None) -> nx.DiGraph:
        """Nodes are the topics' names, and edges run from parent to child."""

        network, names = nx.DiGraph(name=self.provenance.name), []
        for rank, number in enumerate(self.summary.sequence[: self._size(size)], 1):
            topic = self.graph.topics[number]
            ids = [self.papers[paper].id for paper in self.graph.papers_of(number)]
            names.append(topic.name)
            network.add_node(
                topic.name, rank=rank, title=topic.title, kind=topic.kind, papers=len(ids), ids=ids
            )
        for edge in self.summary.edges_at(len(names)):
            network.add_edge(names[edge.parent], names[edge.child], is_extension=edge.is_extension)
        return network

    def pin(self, topic: str) -> EditableMap:
        """Show a topic early."""
        return self._edit("pin", topic)

    def hide(self, topic: str) -> EditableMap:
        return self._edit("hide", topic)

    def rename(self, topic: str, name: str) -> EditableMap:
        return self._edit("rename", topic, str(name))

    def merge(self, topic: str, into: str) -> EditableMap:
        return self._edit("merge", topic, self._title(into))

    def move(self, topic: str, under: str) -> EditableMap:
        return self._edit("move", topic, self._title(under))

    def wrong_meaning(self, topic: str) -> EditableMap:
        """Turn a Wikipedia topic that is the wrong sense of a word into the papers' own phrase."""
        return self._edit("wrong_meaning", topic)

    def add_papers(self, topic: str, papers: Ids) -> EditableMap:
        return self._edit("add", topic, papers=papers)

    def reject_papers(self, topic: str, papers: Ids) -> EditableMap:
        """Take papers out of one topic."""
        return self._edit("reject", topic, papers=papers)

    def exclude(self, papers: Ids) -> EditableMap:
        """Take papers off the map."""
        return self._with(Edit("exclude", papers=as_ids(papers)))

    def add_topic(self, name: str, parent: str = "", query: str = "", papers: Ids = ()) -> EditableMap:
        """A topic of one's own: the matches of a Boolean `query`, or else papers like its name and `papers`."""
        own = OwnTopic(str(name), parent and self._title(parent), query, as_ids(papers))
        return self._with(Edit("own", scheme=(own,)))

    def with_codebook(self, codebook: str | os.PathLike[str] | pd.DataFrame | Iterable[Any]) -> EditableMap:
        """Add a scheme of topics: a file or table with name, parent and query, or a list of names or dicts."""
        if isinstance(codebook, str | os.PathLike):
            read = read_codebook(os.fspath(codebook))
        else:
            try:
                table = pd.DataFrame(codebook).rename(columns={0: "name"})
            except ValueError, TypeError:
                raise TopicScopeError(
                    "A codebook is a path, a DataFrame, or a list of names or dicts."
                ) from None
            read = parse_codebook(table.to_csv(index=False).encode(), "table")
        for note in read.notes:
            warnings.warn(note, stacklevel=2)
        return self._with(read.edit)

    def undo(self) -> EditableMap:
        """The map without its last edit."""
        return self.of(replace(self.history, edits=self.history.edits[:-1]))

    def within(self, topic: str = "", years: tuple[int | None, int | None] | None = None) -> EditableMap:
        """One topic's papers as a map of their own, or those from a first to a last year, or both."""
        view = self.history.view
        if years is not None:
            if (
                not isinstance(years, tuple | list)
                or len(years) != 2
                or not all(isinstance(year, Integral | None) for year in years)
            ):
                raise TopicScopeError(
                    f"{years!r} is not a range of years. Give (2015, 2020) or (2015, None)."
                )
            known = [paper.year for paper in self.history.built.papers if paper.year] or [0]
            view = replace(view, years=(int(years[0] or min(known)), int(years[1] or max(known))))
        path = (*view.path, self._title(topic)) if topic else view.path
        return self.of(replace(self.history, view=replace(view, path=path)))

    def __repr__(self) -> str:
        names = [self.graph.topics[topic].name[:30] for topic in self.summary.sequence]
        listing = ", ".join(names[:_NAMES_IN_REPR]) + (", …" if len(names) > _NAMES_IN_REPR else "")
        return f"<TopicMap of {counted(len(self.papers))}, {counted(len(names), 'topic')}: {listing}>"

    def _repr_html_(self) -> str:
        return framed_viewer(self, self._size(None))

    def _size(self, size: int | None) -> int:
        return max(DEFAULT_SIZE, 1 + len(self.revision.scheme)) if size is None else check_count("size", size)

    def _title(self, name: str) -> str:
        """Edits go by titles, which outlast a change of name."""
        if (topic := find_topic(self.graph, str(name))) is None:
            raise TopicScopeError(
                f"This map has no topic “{name}”. {fate_of(self.graph, self.steps, str(name))}"
            )
        return self.graph.topics[topic].title

    def _edit(self, action: Action, topic: str, to: str = "", papers: Ids = ()) -> EditableMap:
        return self._with(Edit(action, self._title(topic), to, as_ids(papers)))

    def _with(self, edit: Edit) -> EditableMap:
        check_edit(self, edit)
        return self.of(replace(self.history, edits=(*self.history.edits, edit)))
