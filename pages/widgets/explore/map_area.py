"""The map on the Explore page: what its viewer is given, and what its messages do."""

from functools import lru_cache
from typing import Any

import streamlit as st

from topicscope.core.analysis.revise import View
from topicscope.core.summary.explain import explain
from topicscope.core.summary.topic_map import TopicMap

from ..map_view import MapEvent, MapState, receive_messages, show_map
from .actions import PAPER_ACTIONS, TOPIC_ACTIONS, handle, show_open_dialog
from .searching import ask_then_search, search_for_topic
from .state import Exploration


def receive_map_messages() -> None:
    receive_messages(_act)


def show_map_area(here: Exploration, topic_map: TopicMap) -> MapState:
    extras = {
        "reasons": _reasons(topic_map),
        "topicActions": TOPIC_ACTIONS,
        "paperActions": PAPER_ACTIONS,
    }
    about = {"collection": here.id, "path": here.view.path, "years": here.view.years}
    return show_map(topic_map, repr((here.id, here.view.path)), extras=extras, about=about)


def show_dialog(here: Exploration, topic_map: TopicMap) -> None:
    if here.dialog and here.dialog[0] == "search":
        ask_then_search(here, here.dialog[1])
    else:
        show_open_dialog(here, topic_map)


def _act(about: dict[str, Any], message: dict[str, Any]) -> None:
    """A message applies to the view in which it was sent, which the user may have left since."""
    years = about["years"] and tuple(about["years"])
    here = Exploration(about["collection"], View(tuple(about["path"]), years))
    event = MapEvent(message["action"], message.get("topic"), message.get("paper"), message)
    if event.action not in ("open", "search"):
        handle(here, here.topic_map, event)
    elif event.topic and st.query_params.get("collection") == here.id:
        if event.action == "open":
            here.go_to((*here.view.path, event.topic))
        else:
            search_for_topic(here, event.topic)


@lru_cache(maxsize=12)
def _reasons(topic_map: TopicMap) -> list[str]:
    """Why each topic of the summary is there."""
    graph, sequence, revision = topic_map.graph, topic_map.summary.sequence, topic_map.revision

    def reason(position: int) -> str:
        topic = graph.topics[sequence[position]]
        if topic.kind == "own":
            return "It is your own topic."
        if not revision.pinned.isdisjoint(topic.titles):
            return "You pinned it."
        return " ".join(explain(graph, sequence, position, topic_map.model))

    return [reason(position) for position in range(len(sequence))]
