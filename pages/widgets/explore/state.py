"""What one browser tab is looking at. Edits are not here: they are on disk at once."""

from dataclasses import dataclass, replace
from functools import lru_cache

import streamlit as st

from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.revise import WHOLE, View
from topicscope.core.graph.lookup import find_topic
from topicscope.core.library.collections import add_edit, list_edits
from topicscope.core.summary.explain import explain
from topicscope.core.summary.topic_map import TopicMap


@dataclass
class Exploration:
    id: str
    view: View = WHOLE
    dialog: tuple[str, str] | None = None
    """The kind of dialog that is open, and the topic's title or paper's id that it is about."""
    wanted_topic: str | None = None

    @classmethod
    def of(cls, id: str) -> "Exploration":
        exploration: Exploration = st.session_state.setdefault(f"exploration_{id}", cls(id))
        return exploration

    @property
    def map_key(self) -> str:
        """A topic opened as its own map starts with its own size and selection."""
        return f"map_{self.id}_{abs(hash(self.view.path))}"

    def take_selection(self) -> str | None:
        wanted, self.wanted_topic = self.wanted_topic, None
        return wanted

    def go_to(self, path: tuple[str, ...]) -> None:
        self.view = replace(self.view, path=path)

    def edit(self, edit: Edit) -> None:
        """Save an edit, and draw the page again around it."""
        add_edit(self.id, edit)
        st.rerun()

    def reasons(self, topic_map: TopicMap) -> list[str]:
        """Why each topic of the summary is there."""
        edits = list_edits(self.id).values()
        pinned = {find_topic(topic_map.graph, edit.topic) for edit in edits if edit.action == "pin"}
        chosen = zip(topic_map.summary.sequence, _model_reasons(topic_map), strict=True)
        return ["You pinned it." if topic in pinned else reason for topic, reason in chosen]


@lru_cache(maxsize=12)
def _model_reasons(topic_map: TopicMap) -> list[str]:
    graph, sequence = topic_map.graph, topic_map.summary.sequence
    return [
        " ".join(explain(graph, sequence, position, topic_map.model)) for position in range(len(sequence))
    ]
