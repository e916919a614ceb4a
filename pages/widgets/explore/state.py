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

from topicscope.core.analysis.carry import carry
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.marks import NO_MARKS
from topicscope.core.analysis.revise import View
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.library.collections import add_edit, find_collection, stored_map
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
class _Transient:
    """What need not survive a reload."""

    dialog: Dialog | None = None
    listing: Listing | None = None
    first_map: TopicMap | None = None
    """The map from the papers alone, while it awaits Wikipedia."""


class Exploration:
    """One view of one collection."""

    def __init__(self, id: str, view: View) -> None:
        self.id, self.view = id, view
        self._transient: _Transient = st.session_state.setdefault(f"transient_{id}", _Transient())

    @classmethod
    def from_address(cls, id: str) -> Exploration:
        span = re.fullmatch(r"(\d{1,4})-(\d{1,4})", st.query_params.get("years", ""))
        years = (min(map(int, span.groups())), max(map(int, span.groups()))) if span else None
        here = cls(id, View(tuple(st.query_params.get_all("open")), years))
        here._follow_replacement()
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
        return self._transient.dialog

    @dialog.setter
    def dialog(self, dialog: Dialog | None) -> None:
        self._transient.dialog = dialog

    @property
    def listing(self) -> Listing | None:
        if (listing := self._transient.listing) and listing.made_at != (self.view, self.selected):
            self._transient.listing = None
        return self._transient.listing

    def list_papers(self, heading: str, ids: Iterable[str], note: str = "") -> None:
        self._transient.listing = Listing(token_hex(8), heading, note, tuple(ids), (self.view, self.selected))

    def select(self, title: str | None, size: int = 0) -> None:
        self._transient.listing = None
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

    def _follow_replacement(self) -> None:
        """When Wikipedia's map replaces the first, go to what it calls the opened and the selected topics."""
        old, is_waiting = self._transient.first_map, find_collection(self.id).provenance.awaits_wikipedia
        self._transient.first_map = stored_map(self.id) if is_waiting else None
        if old is None or is_waiting:
            return
        graph = open_collection(self.id).graph
        gone = [
            title for title in (*self.view.path, self.selected) if title and find_topic(graph, title) is None
        ]
        carried, _ = carry([Edit("pin", title) for title in gone], NO_MARKS, old, stored_map(self.id))
        now = {title: edit.topic for title, edit in zip(gone, carried, strict=True)}
        self.view = replace(self.view, path=tuple(now.get(title, title) for title in self.view.path))
        change_address(open=self.view.path, topic=now.get(self.selected or "", self.selected))

    def _can_open_last(self) -> bool:
        """A topic in an old address may be gone."""
        *outer, last = self.view.path
        return find_topic(open_collection(self.id, View(tuple(outer))).graph, last) is not None
