"""The provider that answers from a local index."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..files import home
from ..progress import Progress, silent
from ..settings import typed_path
from .encyclopedia import ArrayEncyclopedia
from .index_files import MANIFEST, load
from .provider import Ids

NEIGHBOURHOOD_SIZE = 3000
_RINGS = 2
_MOST_IN_LINKS = 1000


@dataclass(frozen=True)
class LocalIndex:
    """A `Provider` that has all of its encyclopedia at hand."""

    name: str
    tables: ArrayEncyclopedia

    def admit(self, texts: Iterable[str]) -> None:
        """Any text may be looked up, since nothing leaves this computer."""

    def facts(self, progress: Progress = silent) -> ArrayEncyclopedia:
        return self.tables

    def neighbourhood(self, titles: Sequence[str], progress: Progress = silent) -> dict[str, list[str]]:
        """The articles, and those up to two links away. Articles without links are left out."""
        pages = self.tables.resolve(titles)
        articles = np.array(list(dict.fromkeys(pages[pages >= 0].tolist())), np.intp)
        for _ in range(_RINGS):
            if len(articles) < NEIGHBOURHOOD_SIZE:
                articles = np.concatenate([articles, _around(self.tables, articles)])
            articles = articles[self.tables.out_link_counts(articles) > 0][:NEIGHBOURHOOD_SIZE]
        links = self.tables.links_out(articles)
        targets, target = np.unique(links.indices, return_inverse=True)
        linked_titles = np.array(self.tables.titles(targets), object)[target]
        return {
            title: linked_titles[links.indptr[row] : links.indptr[row + 1]].tolist()
            for row, title in enumerate(self.tables.titles(articles))
        }

    def define(self, titles: Sequence[str], progress: Progress | None = None) -> list[str]:
        pages = self.tables.resolve(titles)
        definitions = iter(self.tables.definitions(pages[pages >= 0]))
        return [next(definitions) if page >= 0 else "" for page in pages]


def default_folder() -> Path:
    """Where an index is built and looked for unless another folder is named."""
    return home() / "index"


def has_index(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def open_index(folder: Path | str) -> LocalIndex:
    return LocalIndex(*load(typed_path(folder)))


def _around(tables: ArrayEncyclopedia, centres: Ids) -> Ids:
    """The articles one link away from the centres, the most strongly linked first.

    A link weighs more if its centre comes early, and less if its centre has many links.
    """
    ties = tables.links_in(centres, _MOST_IN_LINKS) + tables.links_out(centres)
    sizes = np.diff(ties.indptr)
    weights = 1 / np.sqrt((1 + np.arange(len(centres))) * np.maximum(sizes, 1))
    neighbours, neighbour = np.unique(ties.indices, return_inverse=True)
    strength = np.bincount(neighbour, np.repeat(weights, sizes), len(neighbours))
    closeness = strength / np.sqrt(20 + tables.out_link_counts(neighbours))  # long lists link to everything
    ranked = neighbours[np.argsort(-closeness, kind="stable")]
    return ranked[~np.isin(ranked, centres)]
