"""The map with its slider and its papers, as a Streamlit component.

The viewer's code, the scene and the host are three elements. Streamlit does not send an unchanged
element again, so a rerun costs only the host's few lines of state.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import streamlit as st

from topicscope.core.graph.lookup import find_topic
from topicscope.core.render.page import viewer_script, viewer_style
from topicscope.core.render.scene import PAGE, describe, drawing, scene
from topicscope.core.render.shelves import Json, Shelves
from topicscope.core.summary.summary import DEFAULT_SIZE
from topicscope.core.summary.topic_map import TopicMap

Actions = Sequence[tuple[str, str]]
"""Pairs of an id and a label."""

_SENT_WHOLE = 500
"""Up to so many papers go to the browser at once. Of more, the first page of each list does."""

_COMPACT_PANE = (480, 370)

_BRIDGE = Path(__file__).with_suffix(".js").read_text("utf-8")
_ANNOUNCE = 'export default () => void dispatchEvent(new Event("topicscope-arrival"));'
_code = st.components.v2.component("topicscope_viewer", js=viewer_script() + _ANNOUNCE)
_scene = st.components.v2.component("topicscope_scene", js=_BRIDGE)
_host = st.components.v2.component("topicscope_map", js=_BRIDGE, css=viewer_style())


class MapEvent(NamedTuple):
    action: str
    topic: str | None
    """The title of the topic in the panel; None while it lists the papers left out."""
    paper: str | None
    """The paper's id, for a paper action."""


class MapState(NamedTuple):
    size: int
    selected: str | None
    """The title of the topic in the panel."""
    event: MapEvent | None
    """Set for the one run that follows a click on an action."""


@dataclass
class _Kept:
    """A session's view of one map. It outlives the component, which goes when another page is opened."""

    size: int
    selected: str | None = None
    asked: str | None = None
    turn: int = 0
    """Counts the changes made here, to tell the browser's reports from before one from those after."""


class _Packed(NamedTuple):
    id: str
    content: bytes
    shelves: Shelves | None


_packed: dict[bool, WeakKeyDictionary[TopicMap, _Packed]] = {
    False: WeakKeyDictionary(),
    True: WeakKeyDictionary(),
}


def show_map(
    topic_map: TopicMap,
    key: str,
    *,
    size: int = DEFAULT_SIZE,
    select: str | None = None,
    reasons: Sequence[str] = (),
    topic_actions: Actions = (),
    paper_actions: Actions = (),
    compact: bool = False,
) -> MapState:
    """Draw the map. T and the selection last as long as `key` does, also when the map is regrown.

    `size` is where the slider starts. `select` is the title of any topic of the graph, and is obeyed when
    it changes. `reasons` say why each topic of the sequence was chosen. A compact map has no slider and
    no papers, and always follows `size`.
    """
    packed = _pack(topic_map, compact)
    host_key = f"map-{sha256(key.encode()).hexdigest()[:16]}"  # Streamlit reserves "__" in a component's key
    report = (st.session_state.get(host_key) or {}).get("view") or {}
    kept: _Kept = st.session_state.setdefault(f"{host_key}-kept", _Kept(size))
    if report.get("turn") == kept.turn:
        kept.size, kept.selected = report["size"], report["selected"]
    if compact and kept.size != size:
        kept.size, kept.turn = size, kept.turn + 1
    selected = _follow_selection(topic_map, kept, select)

    extras: Json = {
        "reasons": list(reasons),
        "topicActions": list(topic_actions),
        "paperActions": list(paper_actions),
    }
    if packed.shelves:
        wanted = report.get("wanted") if report.get("scene") == packed.id else None
        extras |= _papers_to_send(topic_map, packed.shelves, selected, wanted)
    state = {"size": kept.size, "selected": kept.selected, "turn": kept.turn}
    with st.container(gap=None):
        _code(key=f"{host_key}-code")
        _scene(
            key=f"{host_key}-scene", data=json.dumps([host_key, packed.id]).encode() + b"\n" + packed.content
        )
        result = _host(
            key=host_key,
            data={"key": host_key, "scene": packed.id, "compact": compact, "extras": extras, **state},
            on_view_change=lambda: None,
            on_action_change=lambda: None,
        )
    sequence = topic_map.summary.sequence
    first = topic_map.graph.topics[sequence[0]].title if sequence and not compact else None
    event = MapEvent(**result["action"]) if result.get("action") else None
    return MapState(min(kept.size, len(sequence)), kept.selected or first, event)


def _pack(topic_map: TopicMap, compact: bool) -> _Packed:
    if topic_map not in _packed[compact]:
        shelves = None if compact else Shelves(topic_map)
        limit = None if len(topic_map.papers) <= _SENT_WHOLE else PAGE
        shown = scene(topic_map, shelves, limit) if shelves else drawing(topic_map, _COMPACT_PANE)
        content = json.dumps(shown, separators=(",", ":")).encode()
        _packed[compact][topic_map] = _Packed(sha256(content).hexdigest(), content, shelves)
    return _packed[compact][topic_map]


def _follow_selection(topic_map: TopicMap, kept: _Kept, select: str | None) -> int | None:
    """The selected topic's number, after a new request, a merge or its removal from the graph."""
    is_asked = select is not None and select != kept.asked
    kept.asked = select
    title, topics = select if is_asked else kept.selected, topic_map.graph.topics
    number = None if title is None else find_topic(topic_map.graph, title)
    found = None if number is None else topics[number].title
    if is_asked or found != kept.selected:
        kept.selected, kept.turn = found, kept.turn + 1
    if is_asked and number in topic_map.summary.sequence:
        kept.size = max(kept.size, topic_map.summary.sequence.index(number) + 1)
    return number


def _papers_to_send(topic_map: TopicMap, shelves: Shelves, selected: int | None, wanted: Json | None) -> Json:
    """The page that the browser asked for, and a selected topic that the scene does not hold."""
    extras: Json = {"deliveries": []}
    if selected is not None and selected not in topic_map.summary.sequence:
        extras["guest"] = {"topic": describe(topic_map, selected), "under": shelves.under(selected)}
        extras["deliveries"].append(shelves.pages([selected], stop=PAGE))
    if wanted:
        extras["deliveries"].append(shelves.pages([wanted["shelf"]], wanted["start"], wanted["stop"]))
    return extras
