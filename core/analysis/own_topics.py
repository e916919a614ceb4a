"""Finding the papers of the user's own topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..summary.topic_map import TopicMap
from .edit import Edit, OwnTopic
from .find import as_query, matching_papers


@dataclass(frozen=True, eq=False)
class Membership:
    definition: OwnTopic
    papers: NDArray[np.intp]

    @property
    def description(self) -> str:
        return "Your own topic."


_found: WeakKeyDictionary[TopicMap, dict[tuple[OwnTopic, ...], list[Membership]]] = WeakKeyDictionary()


def latest_memberships(built: TopicMap, edits: Sequence[Edit]) -> dict[str, Membership]:
    """The papers of each own topic by its last definition, under its name in lower case."""
    return {
        own.name.casefold(): Membership(
            own, np.flatnonzero(matching_papers(built, own.query or as_query(own.name)))
        )
        for edit in edits
        for own in edit.scheme
    }
