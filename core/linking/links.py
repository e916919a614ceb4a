"""What linking finds: which topic is mentioned where."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

LinkKind = Literal["article", "phrase"]


class Mention(NamedTuple):
    """A topic at `paper.text[start:end]`. The span is empty for a record that came already linked."""

    title: str
    kind: LinkKind
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Links:
    """The mentions of a collection as columns, sorted by paper and then by position. They may nest."""

    paper_count: int
    titles: tuple[str, ...]
    """The topics mentioned: distinct and sorted."""
    kinds: tuple[LinkKind, ...]
    paper: NDArray[np.int32]
    topic: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    confidence: NDArray[np.float32]
    """The fitted probability that the topic is a real term. It is 1 for one that a record came with."""

    @cached_property
    def topic_confidence(self) -> NDArray[np.float32]:
        """The highest `confidence` of each topic."""
        highest = np.zeros(len(self.titles), np.float32)
        np.maximum.at(highest, self.topic, self.confidence)
        return highest

    @cached_property
    def matrix(self) -> csr_array:
        """Boolean, shape (papers, topics): whether the paper mentions the topic."""
        shape = (self.paper_count, len(self.titles))
        return csr_array((np.ones(len(self.paper), bool), (self.paper, self.topic)), shape=shape)

    def mentions(self, paper: int) -> list[Mention]:
        rows = slice(*np.searchsorted(self.paper, np.array([paper, paper + 1], np.int32)))
        columns = (column[rows].tolist() for column in (self.topic, self.start, self.end))
        return [
            Mention(self.titles[topic], self.kinds[topic], start, end)
            for topic, start, end in zip(*columns, strict=True)
        ]
