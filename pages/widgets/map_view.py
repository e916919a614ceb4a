"""The map with its slider and its papers, as a Streamlit component.

The viewer's code, the scene and the host are three elements. Streamlit does not send an unchanged
element again, so a rerun costs only the host's few lines of state.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import streamlit as st

from topicscope.core.analysis.marks import Marks
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.render.page import viewer_script, viewer_style
from topicscope.core.render.viewer_data import Json, ViewerData, drawing
from topicscope.core.summary.summary import DEFAULT_SIZE
from topicscope.core.summary.topic_map import TopicMap

from .address import change_address, number_in_address
from .connection import receive_actions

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
    data: ViewerData | None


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
    marks: Marks | None = None,
    about: Json | None = None,
    compact: bool = False,
) -> MapState:
    """Draw the map. The browser keeps T, the selected topic and the choice of map or outline in the address.

    A page has one map. Its viewer starts afresh when `key` changes, and otherwise glides to the new map.
    `size` is T where the address has none. `extras` go to the viewer's `update`. A compact map has no slider
    and no papers, and leaves the address alone.
    """
    packed, graph, sequence = _pack(topic_map, compact), topic_map.graph, topic_map.summary.sequence
    # Under a new key, Streamlit would show the old map beside the new until the run ends.
    host_key = "compact-map" if compact else "full-map"
    address = {} if compact else {name: st.query_params.get(name) for name in ("size", "topic", "mode")}
    size = size if compact else size_in_address(size)
    topic = find_topic(graph, title) if (title := address.get("topic")) else None
    selected = None if topic is None else graph.topics[topic].title
    view = {
        "size": size,
        "selected": selected,
        "mode": "outline" if address.get("mode") == "outline" else "map",
    }

    extras = dict(extras or {})
    request = (st.session_state.get(host_key) or {}).get("request") or {}
    if packed.data and request.get("scene") == packed.id:
        extras["answer"] = _answer(packed.data, json.dumps(request["message"]))
    if packed.data and marks:
        extras["notes"] = packed.data.notes(marks)
    data = {
        "key": host_key,
        "subject": key,
        "scene": packed.id,
        "compact": compact,
        "address": address,
        "view": view,
        "extras": extras,
        "about": about,
        "answered": request.get("id"),
    }
    with st.container(gap=None):
        _code(key=f"{host_key}-code")
        _scene(
            key=f"{host_key}-scene", data=json.dumps([host_key, packed.id]).encode() + b"\n" + packed.content
        )
        _host(key=host_key, data=data, on_request_change=lambda: None)
    first = graph.topics[sequence[0]].title if sequence else None
    return MapState(min(size, len(sequence)), selected or first)


def _pack(topic_map: TopicMap, compact: bool) -> _Packed:
    if topic_map not in _packed[compact]:
        data = None if compact else ViewerData(topic_map)
        scene = data.scene() if data else drawing(topic_map, _COMPACT_PANE)
        content = json.dumps(scene, separators=(",", ":")).encode()
        _packed[compact][topic_map] = _Packed(sha256(content).hexdigest(), content, data)
    return _packed[compact][topic_map]


@lru_cache(maxsize=1)
def _answer(data: ViewerData, request: str) -> Json:
    """The last request stays in the component's state, and so comes again with every run."""
    return data.answer(json.loads(request))
