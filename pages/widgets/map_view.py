"""The map with its slider and its papers, as a Streamlit component.

The viewer's code, the scene and the host are three elements. Streamlit does not send an unchanged
element again, so a rerun costs only the host's few lines of state.
"""

import json
from collections.abc import Callable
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

from .address import change_address, number_in_address
from .connection import receive_actions

_SENT_WHOLE = 500
"""Up to so many papers go to the browser at once. Of more, the first page of each list does."""

_LARGEST_SIZE = 9999
"""A codebook can lengthen a summary, and the viewer stops at its end."""

_COMPACT_PANE = (480, 370)

_BRIDGE = Path(__file__).with_suffix(".js").read_text("utf-8")
_ANNOUNCE = 'export default () => void dispatchEvent(new Event("topicscope-arrival"));'
_code = st.components.v2.component("topicscope_viewer", js=viewer_script() + _ANNOUNCE)
_scene = st.components.v2.component("topicscope_scene", js=_BRIDGE)
_host = st.components.v2.component("topicscope_map", js=_BRIDGE, css=viewer_style())


class MapEvent(NamedTuple):
    """A click on an action beside a topic or a paper."""

    action: str
    topic: str | None
    """The title of the topic in the panel; None while it lists other papers."""
    paper: str | None
    """The paper's id, for a paper action."""
    details: Json
    """The viewer's whole message."""


class MapState(NamedTuple):
    size: int
    selected: str | None
    """The title of the topic in the panel."""


class _Packed(NamedTuple):
    id: str
    content: bytes
    shelves: Shelves | None


_packed: dict[bool, WeakKeyDictionary[TopicMap, _Packed]] = {
    False: WeakKeyDictionary(),
    True: WeakKeyDictionary(),
}


def receive_messages(handle: Callable[[Json, Json], None]) -> None:
    """Handle what the user did on a map, given `show_map`'s `about` at that moment and the viewer's message."""
    receive_actions("map", lambda action: handle(action["about"], action["message"]))


def size_in_address(default: int = DEFAULT_SIZE) -> int:
    return number_in_address("size", 1, _LARGEST_SIZE) or default


def select_in_address(topic_map: TopicMap, title: str | None, size: int = 0) -> None:
    """Select any topic of the graph, and move the slider far enough to show it, and at least to `size`."""
    topic, sequence = find_topic(topic_map.graph, title or ""), topic_map.summary.sequence
    needed = sequence.index(topic) + 1 if topic in sequence else 0
    change_address(topic=title, size=max(size_in_address(), needed, size))


def show_map(
    topic_map: TopicMap,
    key: str,
    *,
    size: int = DEFAULT_SIZE,
    extras: Json | None = None,
    about: Json | None = None,
    compact: bool = False,
) -> MapState:
    """Draw the map. The browser keeps T and the selected topic in the address, as `size` and `topic`.

    A page has one map. Its viewer starts afresh when `key` changes, and otherwise glides to the new map.
    `size` is T where the address has none. `extras` go to the viewer's `update`. A compact map has no slider
    and no papers, and leaves the address alone.
    """
    packed, graph, sequence = _pack(topic_map, compact), topic_map.graph, topic_map.summary.sequence
    # Under a new key, Streamlit would show the old map beside the new until the run ends.
    host_key = "compact-map" if compact else "full-map"
    address = {} if compact else {name: st.query_params.get(name) for name in ("size", "topic")}
    size = size if compact else size_in_address(size)
    topic = find_topic(graph, title) if (title := address.get("topic")) else None
    selected = None if topic is None else graph.topics[topic].title

    extras = dict(extras or {})
    if packed.shelves:
        request = (st.session_state.get(host_key) or {}).get("request") or {}
        wanted = request["message"] if request.get("scene") == packed.id else None
        extras |= _papers_to_send(topic_map, packed.shelves, topic, wanted)
    data = {"key": host_key, "scene": packed.id, "compact": compact, "extras": extras, "about": about}
    with st.container(gap=None):
        _code(key=f"{host_key}-code")
        _scene(
            key=f"{host_key}-scene", data=json.dumps([host_key, packed.id]).encode() + b"\n" + packed.content
        )
        _host(
            key=host_key,
            data=data | {"subject": key, "address": address, "view": {"size": size, "selected": selected}},
            on_request_change=lambda: None,
        )
    first = graph.topics[sequence[0]].title if sequence else None
    return MapState(min(size, len(sequence)), selected or first)


def _pack(topic_map: TopicMap, compact: bool) -> _Packed:
    if topic_map not in _packed[compact]:
        shelves = None if compact else Shelves(topic_map)
        limit = None if len(topic_map.papers) <= _SENT_WHOLE else PAGE
        shown = scene(topic_map, shelves, limit) if shelves else drawing(topic_map, _COMPACT_PANE)
        content = json.dumps(shown, separators=(",", ":")).encode()
        _packed[compact][topic_map] = _Packed(sha256(content).hexdigest(), content, shelves)
    return _packed[compact][topic_map]


def _papers_to_send(topic_map: TopicMap, shelves: Shelves, selected: int | None, wanted: Json | None) -> Json:
    """The page that the browser asked for, and a selected topic that the scene does not hold."""
    extras: Json = {"deliveries": []}
    if selected is not None and selected not in topic_map.summary.sequence:
        extras["guest"] = {"topic": describe(topic_map, selected), "under": shelves.under(selected)}
        extras["deliveries"].append(shelves.pages([selected], stop=PAGE))
    if wanted:
        extras["deliveries"].append(shelves.pages([wanted["shelf"]], wanted["start"], wanted["stop"]))
    return extras
