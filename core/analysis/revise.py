"""A saved map with its edits applied, narrowed as asked, and its summary grown again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ..graph.find_topic import find_topic
from ..graph.topic_graph import TopicGraph
from ..summary.grow import grow
from ..summary.growing_state import Policy, Scores, State
from ..summary.model import Model, shipped_model
from ..summary.revision import Revision
from ..summary.summary import MAX_SIZE, connect
from ..summary.topic_map import TopicMap
from . import graph_changes, link_changes
from .edit import Edit
from .editor import Editor

THEMES_AFTER_A_SCHEME = 20
"""However long a codebook is, the slider goes on for so many of the map's topics."""

_KEEP_THE_ORDER = ("rename", "wrong_meaning", "move")


@dataclass(frozen=True)
class View:
    """The part of a collection that is looked at. Unlike an edit, it is not saved."""

    path: tuple[str, ...] = ()
    """Topics opened as their own map, each inside the one before."""
    years: tuple[int, int] | None = None


WHOLE = View()


def revise(
    topic_map: TopicMap,
    edits: Sequence[Edit] = (),
    view: View = WHOLE,
    model: Model | None = None,
    *,
    keep_order: bool = False,
) -> TopicMap:
    """With nothing to change, the map itself. Edits of topics or papers that are gone do nothing.

    With `keep_order`, the whole map keeps its sequence as far as the edits allow. That is for maps whose
    policy no longer exists.
    """
    if not edits and view == WHOLE and model is None:
        return topic_map
    editor = Editor(topic_map, edits)
    edited = replace(topic_map, graph=editor.graph, links=editor.links, known_space=topic_map.space)
    scheme = list(editor.scheme)
    edited = _of_papers(edited, _in_years(topic_map, view.years) & ~editor.is_excluded, scheme)
    opened = []
    for title in map(editor.title_now, view.path):
        edited, name, scheme = _opened(edited, title, scheme)
        opened.append(name)
    keep_order = keep_order or all(edit.action in _KEEP_THE_ORDER for edit in edits)
    keep_order = keep_order and view == WHOLE and model is None
    regrown = _regrown(edited, editor, scheme, model or topic_map.model, keep_order)
    revision = replace(
        regrown.revision,
        collection_size=len(topic_map.papers),
        excluded=int(editor.is_excluded.sum()),
        years=view.years,
        opened=tuple(opened),
        unapplied=editor.unapplied,
    )
    return replace(regrown, revision=revision)


def _in_years(topic_map: TopicMap, years: tuple[int, int] | None) -> NDArray[np.bool_]:
    if years is None:
        return np.ones(len(topic_map.papers), bool)
    first, last = years
    return np.array(
        [paper.year is not None and first <= paper.year <= last for paper in topic_map.papers], bool
    )


def _of_papers(topic_map: TopicMap, kept: NDArray[np.bool_], scheme: Sequence[str]) -> TopicMap:
    """The user's own topics stay even where they have no papers: a gap is a finding."""
    graph = graph_changes.with_papers(topic_map.graph, kept, _positions(topic_map.graph, scheme))
    if kept.all():
        return replace(topic_map, graph=graph)
    return replace(
        topic_map,
        papers=tuple(compress(topic_map.papers, kept.tolist())),
        links=link_changes.of_papers(topic_map.links, kept),
        graph=graph,
        known_space=topic_map.space.of(kept),
    )


def _opened(topic_map: TopicMap, title: str, scheme: list[str]) -> tuple[TopicMap, str, list[str]]:
    """A topic as its own map, its name, and the own topics that are under it."""
    graph = topic_map.graph
    topic = find_topic(graph, title)
    kept = np.zeros(graph.paper_count, bool)
    if topic is None:
        return _of_papers(topic_map, kept, ()), title, []
    kept[graph.papers_of(topic)] = True
    name, below = graph.topics[topic].name, set(graph.reach[[topic]].indices.tolist())
    scheme = [graph.topics[own].title for own in _positions(graph, scheme) if own in below]
    rooted = replace(
        topic_map,
        graph=graph_changes.rooted_at(graph, topic),
        provenance=replace(topic_map.provenance, name=f"{topic_map.provenance.name}: {name}"),
    )
    return _of_papers(rooted, kept, scheme), name, scheme


def _regrown(
    topic_map: TopicMap, editor: Editor, scheme: list[str], model: Model | None, keep_order: bool
) -> TopicMap:
    """The main topic, the user's own topics, the pinned ones, and then those that the policy chooses."""
    graph = topic_map.graph
    own = _positions(graph, scheme)
    # Hiding goes by a topic's own title, so that it does not hide what the topic was later merged into.
    hidden = set(_positions(graph, (title for title, action in editor.placed.items() if action == "hide")))
    pins = (find_topic(graph, title) for title, action in editor.placed.items() if action == "pin")
    pinned = [topic for topic in pins if topic is not None and topic not in hidden]
    hidden_titles = frozenset(title for topic in hidden for title in graph.topics[topic].titles)
    own = [topic for topic in own if topic not in hidden]
    if graph.main_topic is not None and graph.main_topic in hidden:  # opened, and then hidden
        hidden.remove(graph.main_topic)
        graph = graph_changes.with_plain_root(graph, graph.main_topic)

    before = [
        editor.title_now(editor.built.graph.topics[topic].title) for topic in editor.built.summary.sequence
    ]
    first = list(dict.fromkeys([*own, *pinned, *(_positions(graph, before) if keep_order else ())]))
    size = max(MAX_SIZE, 1 + len(own) + THEMES_AFTER_A_SCHEME, 1 + len({*own, *pinned}))
    summary = grow(graph, size, _main_topic_first(model or shipped_model()), pinned=first, hidden=hidden)
    if editor.moves:
        sequence = _showing_moves(graph, list(summary.sequence), editor, before, len({*own, *pinned}), hidden)
        summary = connect(graph, sequence[:size])

    titles = [topic.title for topic in graph.topics]
    revision = Revision(
        hidden=hidden_titles.union(editor.hidden_main_titles),
        pinned=frozenset(titles[topic] for topic in pinned),
        scheme={titles[topic]: editor.scheme[titles[topic]].query for topic in own},
    )
    provenance = replace(topic_map.provenance, model=model.name) if model else topic_map.provenance
    return replace(
        topic_map, graph=graph, summary=summary, provenance=provenance, model=model, revision=revision
    )


def _main_topic_first(policy: Policy) -> Policy:
    """No edit or filter changes which topic a map starts with."""

    def scores(state: State) -> Scores:
        graph = state.facts.graph
        if state.chosen or graph.main_topic is None:
            return policy(state)
        return (np.arange(len(graph.topics)) == graph.main_topic).astype(float)

    return scores


def _showing_moves(
    graph: TopicGraph, sequence: list[int], editor: Editor, before: list[str], fixed: int, hidden: set[int]
) -> list[int]:
    """A moved topic comes no later than it did, with its new parent, so that the move can be seen.

    The `fixed` topics after the first keep their places.
    """
    for titles in editor.moves.items():
        title, parent_title = map(editor.title_now, titles)
        pair = [topic for topic in _positions(graph, (parent_title, title)) if topic not in hidden]
        places = [before.index(title)] if title in before else []
        places += [sequence.index(topic) for topic in _positions(graph, [title]) if topic in sequence]
        place = max(min(places, default=0), 1 + fixed)
        late = [topic for topic in pair if topic not in sequence[:place]]
        sequence = [*sequence[:place], *late, *(topic for topic in sequence[place:] if topic not in late)]
    return sequence


def _positions(graph: TopicGraph, titles: Iterable[str]) -> list[int]:
    """Those of some titles that are still a topic's own."""
    position = {topic.title: at for at, topic in enumerate(graph.topics)}
    return [position[title] for title in titles if title in position]
