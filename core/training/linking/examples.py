"""Training examples from Wikipedia's own links.

The articles that are learned from are first taken out of the encyclopedia. Otherwise their own links would
be in the counts, and a phrase that was linked once would always be right.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...linking.abbreviations import find_abbreviations
from ...linking.articles import Evidence, gather_evidence
from ...linking.places import Flags, best_of_each, by_text, keys_of, take
from ...linking.preparation import prepare
from ...linking.vocabulary import parse as parse_grammar
from ...papers.paper import Paper
from ...text.tokens import phrase_keys
from ...wikipedia.assemble import encyclopedia_of
from ...wikipedia.pages import CATEGORY, Page
from ...wikipedia.provider import Encyclopedia, Ids
from ...wikipedia.wikitext import Prose, parse

_ONE_IN = 8
_MOST_ARTICLES = 3000
_LEAST_CHARACTERS = 1500
_LEAST_LINKS = 10
_COLLECTION_SIZES = (1, 3, 5, 8, 15, 40)


@dataclass(frozen=True)
class Example:
    """A collection of the openings of related articles, with what their editors linked.

    The arrays have one entry for each pair of an article and a phrase that its opening holds.
    """

    evidence: Evidence
    text: Ids
    phrase: Ids
    is_anchor: Flags
    target: Ids
    """Where the article links the phrase, or -1 if not to a page that the encyclopedia has."""
    links: csr_array
    """Shape (articles, pages): each article and all that it links anywhere, as editors link a topic once."""

    def links_to(self, text: Ids, page: Ids) -> Flags:
        return self.links[text, page] > 0


def hold_out(pages: Iterable[Page]) -> tuple[Encyclopedia, dict[str, Prose]]:
    """An encyclopedia without the text of some articles, and those articles by title."""
    held: dict[str, Prose] = {}

    def without_text(page: Page) -> Page:
        is_drawn = zlib.crc32(page.title.encode()) % _ONE_IN == 0 and len(held) < _MOST_ARTICLES
        if not is_drawn or page.redirect or page.title.startswith(CATEGORY):
            return page
        prose = parse(page.text)
        if len(prose.text) < _LEAST_CHARACTERS or len(prose.targets) < _LEAST_LINKS:
            return page
        held[page.title] = prose
        return page._replace(text="", categories=tuple(prose.categories))

    return encyclopedia_of(map(without_text, pages)), held


def examples(encyclopedia: Encyclopedia, held: Mapping[str, Prose]) -> Iterator[Example]:
    titles = sorted(held)
    targets = [encyclopedia.resolve([*held[title].targets, title]) for title in titles]
    links = _unit_rows_of(targets, encyclopedia.page_count)
    for group in _related_groups(links):
        proses = [held[titles[row]] for row in group]
        tokens = prepare([Paper((titles[row],), abstract=_opening(held[titles[row]])) for row in group])
        evidence = gather_evidence(
            tokens, parse_grammar(tokens), find_abbreviations(tokens), encyclopedia, {}
        )
        if evidence is None:
            continue
        places = evidence.candidates.places
        keys = keys_of(tokens, take(places, best_of_each(places.phrase)))
        phrase, text, _ = by_text(tokens, places)
        anchors = [_anchors(prose, targets[row]) for prose, row in zip(proses, group, strict=True)]
        target = np.array(
            [anchors[t].get(key, -2) for t, key in zip(text.tolist(), keys[phrase].tolist(), strict=True)]
        )
        yield Example(evidence, text, phrase, target >= -1, target.clip(min=-1), links[group])


def _opening(prose: Prose) -> str:
    """About as long as an abstract."""
    return prose.text[:_LEAST_CHARACTERS].rpartition(" ")[0]


def _anchors(prose: Prose, targets: Ids) -> dict[int, int]:
    keys = phrase_keys([prose.text[start:end] for start, end in zip(prose.starts, prose.ends, strict=True)])
    return dict(zip(keys.tolist()[::-1], targets[: len(keys)].tolist()[::-1], strict=True))


def _unit_rows_of(targets: Sequence[Ids], page_count: int) -> csr_array:
    linked = [np.unique(pages[pages >= 0]) for pages in targets]
    sizes = np.array([len(pages) for pages in linked], int)
    columns = np.concatenate([np.zeros(0, int), *linked])
    values = 1 / np.sqrt(np.repeat(sizes, sizes))
    return csr_array((values, columns, np.append(0, np.cumsum(sizes))), (len(linked), page_count))


def _related_groups(links: csr_array) -> Iterator[list[int]]:
    """Deal the articles into groups of several sizes, each of those that share most links with its first."""
    similarity = (links @ links.T).toarray()
    is_free = np.ones(len(similarity), bool)
    for number, seed in enumerate(np.random.default_rng(0).permutation(len(similarity))):
        if is_free[seed]:
            free = np.flatnonzero(is_free)
            size = _COLLECTION_SIZES[number % len(_COLLECTION_SIZES)]
            group = free[np.argsort(-similarity[seed, free], kind="stable")[:size]]
            is_free[group] = False
            yield group.tolist()
