"""Training examples for the disambiguator and the detector, from Wikipedia's own links.

The articles that are learned from are first taken out of the encyclopedia. Otherwise their own links would
be in the counts, and a phrase that was linked once would always be right.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...linking.article_links import MAX_READ, likeliest, with_fit_features
from ...linking.classifiers import Classifier
from ...linking.disambiguation import Candidates, find_candidates
from ...linking.places import Flags, by_text, keys_of, position_in
from ...linking.preparation import prepare
from ...linking.terms import Terms, find_terms
from ...papers.paper import Paper
from ...text.tokens import phrase_keys
from ...wikipedia.assemble import encyclopedia_of
from ...wikipedia.pages import CATEGORY, Page
from ...wikipedia.provider import Encyclopedia, Ids
from ...wikipedia.wikitext import Prose, parse
from .labelled_phrases import Rows

_ONE_IN = 8
_MAX_ARTICLES = 3000
_MIN_CHARACTERS = 1500
_MIN_LINKS = 10
_NO_ANCHOR = -2
_COLLECTION_SIZES = (1, 3, 5, 8, 15, 40)


def hold_out(pages: Iterable[Page]) -> tuple[Encyclopedia, dict[str, Prose]]:
    """An encyclopedia without the text of some articles, and those articles by title."""
    held: dict[str, Prose] = {}

    def without_text(page: Page) -> Page:
        is_drawn = zlib.crc32(page.title.encode()) % _ONE_IN == 0 and len(held) < _MAX_ARTICLES
        if not is_drawn or page.redirect or page.title.startswith(CATEGORY):
            return page
        prose = parse(page.text)
        if len(prose.text) < _MIN_CHARACTERS or len(prose.targets) < _MIN_LINKS:
            return page
        held[page.title] = prose
        return page._replace(text="", categories=tuple(prose.categories))

    return encyclopedia_of(map(without_text, pages)), held


@dataclass(frozen=True)
class Example:
    """A collection of the openings of related articles, with what their editors linked.

    The arrays have one entry for each pair of an opening and a sense of one of its phrases.
    """

    terms: Terms
    senses: Candidates
    use: Ids
    """Numbers the pairs of an opening and a phrase."""
    sense: Ids
    """The row of `senses`."""
    is_anchor: Flags
    is_target: Flags
    """Whether the article links this very phrase to the sense."""
    is_linked: Flags
    """Whether it links the sense anywhere under any name, as editors link a topic once."""


def examples(encyclopedia: Encyclopedia, held: Mapping[str, Prose], term: Classifier) -> Iterator[Example]:
    titles = sorted(held)
    targets = [encyclopedia.resolve([*held[title].targets, title]) for title in titles]
    links = _unit_rows_of(targets, encyclopedia.page_count)
    for group in _related_groups(links):
        tokens = prepare([Paper((titles[row],), abstract=_opening(held[titles[row]])) for row in group])
        terms = find_terms(tokens, term, known=encyclopedia.find_phrases(tokens))
        if (senses := find_candidates(terms.phrases, terms.probability, encyclopedia, {})) is None:
            continue
        phrase, text, _ = by_text(tokens, terms.phrases.places)
        keys = keys_of(tokens, terms.phrases.examples)[phrase].tolist()
        anchors = [_anchors(held[titles[row]], targets[row]) for row in group]
        target = np.array(
            [anchors[one].get(key, _NO_ANCHOR) for one, key in zip(text.tolist(), keys, strict=True)]
        )
        use, sense = np.nonzero(phrase[:, None] == senses.phrase)
        article = senses.article[sense]
        is_linked = links[group][text[use], article] > 0
        yield Example(terms, senses, use, sense, target[use] != _NO_ANCHOR, target[use] == article, is_linked)


def disambiguator_rows(example: Example) -> Rows:
    """An article shows a phrase's meaning by linking it, or by linking just one of its several senses."""
    use, is_meant = example.use, np.where(example.is_anchor, example.is_target, example.is_linked)
    shown = example.is_anchor | ((np.bincount(use, is_meant) == 1) & (np.bincount(use) > 1))[use]
    return Rows(example.senses.rows(example.sense[shown]).features, is_meant[shown])


def detector_rows(example: Example, disambiguator: Classifier, encyclopedia: Encyclopedia) -> Rows:
    """Each phrase of each opening, and whether the article links its likeliest sense by it or by name."""
    best = with_fit_features(likeliest(example.senses, disambiguator), example.terms, encyclopedia, MAX_READ)
    row = position_in(best.phrase, example.senses.phrase[example.sense])
    is_best = best.article[row] == example.senses.article[example.sense]
    chosen = best.rows(row[is_best])
    return Rows(chosen.features, example.is_linked[is_best] & (example.is_anchor[is_best] | chosen.is_named))


def _opening(prose: Prose) -> str:
    """About as long as an abstract."""
    return prose.text[:_MIN_CHARACTERS].rpartition(" ")[0]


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
