"""The topic graph while it is being built, when topics are still known by name."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from ..wikipedia.pages import CATEGORY
from .title_words import PaperSet
from .topic_graph import TopicKind

NO_PAGE = -1
_FEWEST_FOR_A_FIELD = 20


class Node(NamedTuple):
    title: str
    kind: TopicKind
    page: int = NO_PAGE
    article: int = NO_PAGE
    """The article about it: its own page, or for a category the article of the same name."""
    papers: PaperSet = 0
    """Those that mention it."""
    headlines: PaperSet = 0
    """Those that mention it in their titles."""
    linked: tuple[int, ...] = ()
    """Its positions in `Links.titles`."""
    merged: tuple[str, ...] = ()
    is_doubtful: bool = False
    """Whether only the linker vouches for it: the user neither asked for it nor linked a record to it."""

    @property
    def size(self) -> int:
        return self.papers.bit_count()

    @property
    def name(self) -> str:
        """Unlike the title, this tells a category from the article about it."""
        return CATEGORY + self.title if self.kind == "category" else self.title


@dataclass(frozen=True)
class Draft:
    nodes: dict[str, Node]
    edges: frozenset[tuple[str, str]] = frozenset()
    """The names of parent and child."""
    main: str | None = None
    """The name of the main topic, once that is chosen."""

    @classmethod
    def of(cls, nodes: Iterable[Node], edges: Iterable[tuple[str, str]] = ()) -> "Draft":
        """Nodes are kept in the order of their names, so that no result depends on the input's."""
        by_name = {node.name: node for node in nodes}
        return cls({name: by_name[name] for name in sorted(by_name)}, frozenset(edges))

    @cached_property
    def is_small(self) -> bool:
        """Whether there are too few topics to tell what the field is, and so what lies outside it."""
        return sum(bool(node.linked) for node in self.nodes.values()) < _FEWEST_FOR_A_FIELD

    def of_kind(self, kind: TopicKind) -> list[Node]:
        return [node for node in self.nodes.values() if node.kind == kind]

    def papers_of(self, names: Iterable[str]) -> PaperSet:
        """The papers that mention any of some topics."""
        return reduce(or_, (self.nodes[name].papers for name in names), 0)

    def without(self, names: Collection[str]) -> "Draft":
        gone = set(names)
        return Draft(
            {name: node for name, node in self.nodes.items() if name not in gone},
            frozenset(filter(gone.isdisjoint, self.edges)),
            self.main,
        )

    def without_empty(self) -> "Draft":
        """Without the categories that have no mentioned topic left under them."""
        children = self.children()
        bare = (name for name, node in self.nodes.items() if not node.papers and name != self.main)
        return self.without([name for name in bare if not self.papers_of(ancestors(name, children))])

    def children(self) -> defaultdict[str, list[str]]:
        children = defaultdict(list)
        for parent, child in self._sorted_edges:
            children[parent].append(child)
        return children

    def parents(self) -> defaultdict[str, list[str]]:
        parents = defaultdict(list)
        for parent, child in self._sorted_edges:
            parents[child].append(parent)
        return parents

    @cached_property
    def _sorted_edges(self) -> list[tuple[str, str]]:
        return sorted(self.edges)


def ancestors(name: str, parents: defaultdict[str, list[str]]) -> set[str]:
    """Or its descendants, given each topic's children."""
    found, waiting = set(), list(parents[name])
    while waiting:
        if (one := waiting.pop()) not in found:
            found.add(one)
            waiting += parents[one]
    return found


Changes = list[str]
"""What a step did, in sentences for users."""
