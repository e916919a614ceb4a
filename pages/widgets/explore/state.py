"""What the Explore page shows. The address holds it, and edits are on disk, so a session holds next to nothing.

collection   the id in the library         years   such as 2019-2024
open         the topics opened as a map    tab     what is open under the map
size, topic  T and the selected topic, which map_view.py keeps
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from secrets import token_hex
from typing import NamedTuple

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.revise import View
from topicscope.core.graph.lookup import find_topic
from topicscope.core.library.collections import add_edit
from topicscope.core.library.opening import open_collection
from topicscope.core.summary.topic_map import TopicMap

from ..address import change_address
from ..map_view import select_in_address, size_in_address

Dialog = tuple[str, str]
"""The kind of dialog, and the topic's title or paper's id that it is about."""


class Listing(NamedTuple):
    """Papers that the map's panel lists in place of a topic's."""

    key: str
    heading: str
    note: str
    ids: tuple[str, ...]
    made_at: tuple[View, str | None]
    """The view and the selected topic. The list closes when either changes."""


@dataclass
class _Overlays:
    """What lies over a map for a moment, and need not survive a reload."""

    dialog: Dialog | None = None
    listing: Listing | None = None


class Exploration:
    """One view of one collection."""

    def __init__(self, id: str, view: View) -> None:
        self.id, self.view = id, view
        self._overlays: _Overlays = st.session_state.setdefault(f"overlays_{id}", _Overlays())

    @classmethod
    def from_address(cls, id: str) -> "Exploration":
        span = re.fullmatch(r"(\d{1,4})-(\d{1,4})", st.query_params.get("years", ""))
        years = (min(map(int, span.groups())), max(map(int, span.groups()))) if span else None
        here = cls(id, View(tuple(st.query_params.get_all("open")), years))
        while here.view.path and not here.topic_map.papers and not here._can_open_last():
            here.view = replace(here.view, path=here.view.path[:-1])
        return here

    @property
    def topic_map(self) -> TopicMap:
        return open_collection(self.id, self.view)

    @property
    def size(self) -> int:
        return size_in_address()

    @property
    def selected(self) -> str | None:
        return st.query_params.get("topic")

    @property
    def dialog(self) -> Dialog | None:
        return self._overlays.dialog

    @dialog.setter
    def dialog(self, dialog: Dialog | None) -> None:
        self._overlays.dialog = dialog

    @property
    def listing(self) -> Listing | None:
        if (listing := self._overlays.listing) and listing.made_at != (self.view, self.selected):
            self._overlays.listing = None
        return self._overlays.listing

    def list_papers(self, heading: str, ids: Iterable[str], note: str = "") -> None:
        self._overlays.listing = Listing(token_hex(8), heading, note, tuple(ids), (self.view, self.selected))

    def select(self, title: str | None, size: int = 0) -> None:
        self._overlays.listing = None
        select_in_address(self.topic_map, title, size)

    def go_to(self, path: tuple[str, ...]) -> None:
        """Open topics as a map, each inside the one before. On the way back, the topic left is selected."""
        left = self.view.path[len(path) :]
        change_address(open=path, topic=left[:1])

    def keep_years(self, years: tuple[int, int] | None) -> None:
        change_address(years=years and "{}-{}".format(*years))

    def edit(self, edit: Edit, select: str | None = None, size: int = 0, keep_dialog: bool = False) -> None:
        """Save an edit, and draw the page again around it, with at least `size` topics."""
        add_edit(self.id, edit)
        if not keep_dialog:
            self.dialog = None
        if select or size:
            self.select(select, size)
        st.rerun()

    def _can_open_last(self) -> bool:
        """A topic in an old address may be gone, such as after Wikipedia's map has replaced the first one."""
        *outer, last = self.view.path
        return find_topic(open_collection(self.id, View(tuple(outer))).graph, last) is not None
