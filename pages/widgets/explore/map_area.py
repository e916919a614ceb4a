"""The map on the Explore page: what its viewer is given, and what its messages do."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import streamlit as st

from topicscope.core.analysis.marks import Marks
from topicscope.core.analysis.revise import View
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.library.stored_marks import set_paper_note, set_read, set_starred, set_topic_note
from topicscope.core.summary.explain import explain
from topicscope.core.summary.topic_map import TopicMap

from ..map_view import MapEvent, MapState, receive_messages, show_map
from .actions import PAPER_ACTIONS, TOPIC_ACTIONS, handle, show_open_dialog
from .searching import ask_then_search, search_for_topic
from .state import Exploration, Listing

_PAPER_MARKS: dict[str, Callable[[str, str, Any], None]] = {
    "starred": set_starred,
    "read": set_read,
    "note": set_paper_note,
}


def receive_map_messages() -> None:
    receive_messages(_act)


def show_map_area(here: Exploration, topic_map: TopicMap, marks: Marks) -> MapState:
    # An ellipsis tells the user and the viewer that a dialog follows. A search asks first for private papers.
    asks = not topic_map.provenance.is_public
    actions = [(id, label + "…" * (asks and id == "search"), *kinds) for id, label, *kinds in TOPIC_ACTIONS]
    extras = {
        "reasons": _reasons(topic_map, here.selected),
        "topicActions": actions,
        "paperActions": PAPER_ACTIONS,
        "listing": here.listing and _listing(topic_map, here.listing),
    }
    about = {"collection": here.id, "path": here.view.path, "years": here.view.years}
    return show_map(topic_map, repr((here.id, here.view.path)), extras=extras, marks=marks, about=about)


def show_dialog(here: Exploration, topic_map: TopicMap) -> None:
    if here.dialog and here.dialog[0] == "search":
        ask_then_search(here, here.dialog[1])
    else:
        show_open_dialog(here, topic_map)


def _act(about: dict[str, Any], message: dict[str, Any]) -> None:
    """A message applies to the view in which it was sent, which the user may have left since."""
    years = about["years"] and tuple(about["years"])
    here = Exploration(about["collection"], View(tuple(about["path"]), years))
    if message["type"] == "note":
        _save_marks(here, message)
        return
    event = MapEvent(message["action"], message.get("topic"), message.get("paper"), message)
    if event.topic and not event.paper and find_topic(here.topic_map.graph, event.topic) is None:
        raise TopicScopeError(f"The map has changed since, and no longer has the topic {event.topic}.")
    if event.action not in ("open", "search"):
        handle(here, here.topic_map, event)
    elif event.topic and st.query_params.get("collection") == here.id:
        if event.action == "open":
            here.go_to((*here.view.path, event.topic))
        else:
            search_for_topic(here, event.topic)


def _save_marks(here: Exploration, message: dict[str, Any]) -> None:
    changes = message["changes"]
    if message["paper"] is not None:
        for name, value in changes.items():
            _PAPER_MARKS[name](here.id, message["paper"], value)
        return
    graph, title = here.topic_map.graph, message["topic"]
    # A note is kept even if its topic has left the map since it was typed.
    topic = Topic(title, "phrase") if (found := find_topic(graph, title)) is None else graph.topics[found]
    set_topic_note(here.id, topic, changes["note"])


def _listing(topic_map: TopicMap, listing: Listing) -> dict[str, Any]:
    positions = {id: position for position, paper in enumerate(topic_map.papers) for id in paper.ids}
    papers = [positions[id] for id in listing.ids if id in positions]
    return {"key": listing.key, "heading": listing.heading, "note": listing.note, "papers": papers}


def _reasons(topic_map: TopicMap, selected: str | None) -> list[str]:
    """Why each topic of the summary is there. Working that out takes time, so it waits for a topic's click."""
    sequence, topic = topic_map.summary.sequence, find_topic(topic_map.graph, selected or "")
    wanted = sequence.index(topic) if topic in sequence else 0
    return [_reason(topic_map, place) if place == wanted else "…" for place in range(len(sequence))]


@lru_cache(maxsize=1)
def _reason(topic_map: TopicMap, place: int) -> str:
    graph, sequence = topic_map.graph, topic_map.summary.sequence
    topic = graph.topics[sequence[place]]
    if topic.kind == "own":
        return "It is your own topic."
    if not topic_map.revision.pinned.isdisjoint(topic.titles):
        return "You pinned it."
    return " ".join(explain(graph, sequence, place, topic_map.model))
