"""Training examples for the disambiguator, from Wikipedia's own links.

The articles that are learned from are first taken out of the encyclopedia. Otherwise their own links would
be in the counts, and a phrase that was linked once would always be right.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from ...linking.classifiers import Classifier
from ...linking.disambiguation import find_candidates
from ...linking.places import by_text, keys_of
from ...linking.preparation import prepare
from ...linking.terms import find_terms
from ...papers.paper import Paper
from ...text.tokens import phrase_keys
from ...wikipedia.assemble import encyclopedia_of
from ...wikipedia.pages import CATEGORY, Page
from ...wikipedia.provider import Encyclopedia, Ids
from ...wikipedia.wikitext import Prose, parse
from .labelled import Rows

_ONE_IN = 8
_MOST_ARTICLES = 3000
_LEAST_CHARACTERS = 1500
_LEAST_LINKS = 10
_NO_ANCHOR = -2
_COLLECTION_SIZES = (1, 3, 5, 8, 15, 40)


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


def link_rows(encyclopedia: Encyclopedia, held: Mapping[str, Prose], term: Classifier) -> Iterator[Rows]:
    """For each group of related articles, the senses of the phrases whose meaning an opening shows.

    It shows the meaning by linking the phrase, or by linking just one of its several senses under any name.
    """
    titles = sorted(held)
    targets = [encyclopedia.resolve([*held[title].targets, title]) for title in titles]
    links = _unit_rows_of(targets, encyclopedia.page_count)
    for group in _related_groups(links):
        tokens = prepare([Paper((titles[row],), abstract=_opening(held[titles[row]])) for row in group])
        terms = find_terms(tokens, term, known=encyclopedia.find_phrases(tokens))
        senses = find_candidates(terms.phrases, terms.probability, encyclopedia, {})
        if senses is None:
            continue
        phrase, text, _ = by_text(tokens, terms.phrases.places)
        keys = keys_of(tokens, terms.phrases.examples)[phrase].tolist()
        anchors = [_anchors(held[titles[row]], targets[row]) for row in group]
        target = np.array(
            [anchors[one].get(key, _NO_ANCHOR) for one, key in zip(text.tolist(), keys, strict=True)]
        )
        pair, sense = np.nonzero(phrase[:, None] == senses.phrase)
        is_anchor, article = target[pair] != _NO_ANCHOR, senses.article[sense]
        is_meant = np.where(is_anchor, article == target[pair], links[group][text[pair], article] > 0)
        is_implied = (np.bincount(pair, is_meant) == 1) & (np.bincount(pair) > 1)
        shown = is_anchor | is_implied[pair]
        yield Rows(senses.rows(sense[shown]).features, is_meant[shown])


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
