"""What the rest of TopicScope asks of Wikipedia, whether a local index or the live API answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..progress import Progress, silent
from ..text.tokens import Tokens
lazy from .encyclopedia import ArrayEncyclopedia
lazy from .live.excerpt import Excerpt

Ids = NDArray[np.integer]


@dataclass(frozen=True)
class Matches:
    """Every place where a known phrase stands in some tokens, overlapping ones included."""

    first: Ids
    """Position of its first token."""
    length: Ids
    phrase: Ids


@dataclass(frozen=True)
class Senses:
    """The articles that some phrases can mean: one entry per pair, grouped by phrase, commonest first.

    A sense with no links and no flags is listed on the phrase's disambiguation page, or is the target of a
    redirect such as "Phrase (qualifier)".
    """

    phrase: Ids
    """Position among the phrases asked about."""
    article: Ids
    links: NDArray[np.floating]
    """In how many articles the phrase is the anchor of a link to this one."""
    is_title: NDArray[np.bool_]
    """Whether the phrase is the article's whole title."""
    is_bare_title: NDArray[np.bool_]
    """Whether it is the title without its bracket, as "kernel" is of "Kernel (algebra)"."""
    is_redirect: NDArray[np.bool_]


class Encyclopedia(Protocol):
    """Facts about pages and phrases, asked for in batches and answered without the network.

    Articles and categories share one range of ids, from 0 to `page_count`. Links and senses lead
    through redirects. Disambiguation pages and hidden categories have no id.
    """

    @property
    def page_count(self) -> int: ...

    @property
    def article_count(self) -> int:
        """How many articles the links and anchors were counted in, or 0 where there are no such statistics."""

    def find_phrases(self, tokens: Tokens) -> Matches:
        """Where anchors, titles and redirects stand in the text, by length and then by position."""

    def phrase_counts(self, phrases: Ids) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        """In how many articles each phrase is a link, and in how many it stands, linked or not."""

    def senses(self, phrases: Ids) -> Senses: ...

    def resolve(self, titles: Sequence[str]) -> Ids:
        """The page of each title, through redirects, or -1. Categories are named "Category:…"."""

    def titles(self, pages: Ids) -> list[str]:
        """Titles, without "Category:"."""

    def is_category(self, pages: Ids) -> NDArray[np.bool_]: ...

    def categories(self, pages: Ids) -> csr_array:
        """Shape (len(pages), page_count): the parents of each page, hidden categories left out."""

    def links_out(self, pages: Ids) -> csr_array:
        """Shape (len(pages), page_count): the articles that each article links to."""

    def links_in(self, pages: Ids, most: int | None = None) -> csr_array:
        """Shape (len(pages), page_count): the articles that link to each article.

        A page can have a million, and `most` keeps only those with the lowest ids. Ids follow a hash of the
        title, so this samples the linking articles at random, and in the same way for every page.
        """

    def in_link_counts(self, pages: Ids) -> Ids: ...

    def definitions(self, pages: Ids) -> list[str]:
        """Each article's first sentence, or "" where it is not known."""


class Provider(Protocol):
    """A source of Wikipedia."""

    @property
    def name(self) -> str:
        """What to call it in a map's provenance."""

    def admit(self, texts: Iterable[str]) -> None:
        """Raise `NotAllowed` unless words from these texts may be given to this provider."""

    def facts(self, progress: Progress = silent) -> ArrayEncyclopedia | Excerpt:
        """A whole encyclopedia, or an empty excerpt to which `linking.lookup` adds what some papers need."""

    def neighbourhood(self, titles: Sequence[str], progress: Progress = silent) -> dict[str, list[str]]:
        """The links of a bounded number of articles at and around `titles`, given most central first."""

    def define(self, titles: Sequence[str], progress: Progress | None = None) -> list[str]:
        """The first sentence of each of a few articles, or "". Without `progress`, it fails rather than wait."""
