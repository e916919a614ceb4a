"""How close each of some articles is to a context, by links and by categories."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..text.grouping import group
from ..wikipedia.provider import Encyclopedia, Ids
from .places import Floats, position_in

_MAX_LINKS = 150
_GRANDPARENT_WEIGHT = 0.3


class Profiles(NamedTuple):
    """The entries of a sparse matrix with a row of unit length for each article.

    Its columns are only the pages that occur, so that no step takes longer with a larger encyclopedia.
    """

    row: Ids
    column: Ids
    value: Floats
    pages: Ids
    """The page of each column."""


def relatedness(articles: Ids, weights: Floats, encyclopedia: Encyclopedia) -> dict[str, Floats]:
    """Three measures of each article's closeness to the others, which count by their weights.

    Each is the logarithm of a ratio to what the context's own articles score, so that it means the same
    in a wiki of two hundred articles and in one of millions.
    """
    links_in = encyclopedia.links_in(articles, _MAX_LINKS)
    linked_from = _profiles(_rows(links_in), links_in.indices, np.ones(links_in.nnz))
    column, context = position_in(linked_from.pages, articles), np.zeros(len(linked_from.pages))
    context[column[column >= 0]] = weights[column >= 0]
    measures = {
        "shared_links": _cosines(linked_from, weights),
        "shared_categories": _cosines(_filed_under(articles, encyclopedia), weights),
        "links_from_context": _times(linked_from, context, len(articles)),
    }
    return {name: _relative(values, weights) for name, values in measures.items()}


def _filed_under(articles: Ids, encyclopedia: Encyclopedia) -> Profiles:
    """Each article's categories and, for less, theirs."""
    parents = encyclopedia.categories(articles)
    above = encyclopedia.categories(parents.indices)
    rows = _rows(parents)
    pairs = np.concatenate([rows << 32 | parents.indices, rows[_rows(above)] << 32 | above.indices])
    pairs, pair = group(pairs)
    values = np.bincount(pair, np.repeat([1, _GRANDPARENT_WEIGHT], [parents.nnz, above.nnz]))
    return _profiles(pairs >> 32, pairs & 0xFFFFFFFF, values.astype(float))


def _rows(matrix: csr_array) -> Ids:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int64), np.diff(matrix.indptr))


def _profiles(row: Ids, page: Ids, value: Floats) -> Profiles:
    pages, column = group(page)
    return Profiles(row, column, value / np.sqrt(np.bincount(row, value**2))[row], pages)


def _times(profiles: Profiles, vector: Floats, size: int) -> Floats:
    return np.bincount(profiles.row, profiles.value * vector[profiles.column], size).astype(float)


def _cosines(profiles: Profiles, weights: Floats) -> Floats:
    """The weighted sum of a row's cosines with every other row, without forming the pairs."""
    centre = np.bincount(profiles.column, profiles.value * weights[profiles.row]).astype(float)
    with_itself = weights * (np.bincount(profiles.row, minlength=len(weights)) > 0)
    return np.maximum(_times(profiles, centre, len(weights)) - with_itself, 0)


def _relative(values: Floats, weights: Floats) -> Floats:
    usual = values @ weights / max(weights.sum(), 1e-9)
    return np.log(values / usual + 0.02) if usual > 1e-9 else np.zeros(len(values))
