"""How close each of some articles is to a context, by links and by categories."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..wikipedia.provider import Encyclopedia, Ids
from .candidates import Floats

_MOST_LINKS = 150
_GRANDPARENT_WEIGHT = 0.3


@dataclass(frozen=True)
class Profiles:
    """What is known about each article, as rows of unit length with a column for each page."""

    articles: Ids
    linked_from: csr_array
    filed_under: csr_array


def describe(articles: Ids, encyclopedia: Encyclopedia) -> Profiles:
    parents = encyclopedia.categories(articles)
    categories, column = np.unique(parents.indices, return_inverse=True)
    above = encyclopedia.categories(categories)
    pages, compact = np.unique(np.concatenate([categories, above.indices]), return_inverse=True)
    size = len(categories)
    step = csr_array(
        (np.full(above.nnz, _GRANDPARENT_WEIGHT), compact[size:], above.indptr), (size, len(pages))
    )
    stay = csr_array((np.ones(size), compact[:size], np.arange(size + 1)), (size, len(pages)))
    direct = csr_array((np.ones(parents.nnz), column, parents.indptr), (len(articles), size))
    return Profiles(
        articles, unit_rows(encyclopedia.links_in(articles, _MOST_LINKS)), unit_rows(direct @ (stay + step))
    )


def relatedness(profiles: Profiles, weights: Floats) -> dict[str, Floats]:
    """Three measures of each article's closeness to the others, which count by their weights.

    Each is the logarithm of a ratio to what the context's own articles score, so that it means the same
    in a wiki of two hundred articles and in one of millions.
    """
    context = np.zeros(profiles.linked_from.shape[1])
    context[profiles.articles] = weights
    measures = {
        "shared_links": _cosines(profiles.linked_from, weights),
        "shared_categories": _cosines(profiles.filed_under, weights),
        "links_from_context": profiles.linked_from @ context,
    }
    return {name: _relative(values, weights) for name, values in measures.items()}


def _cosines(rows: csr_array, weights: Floats) -> Floats:
    """The weighted sum of a row's cosines with every other row, without forming the pairs."""
    return (rows @ (weights @ rows) - weights * (np.diff(rows.indptr) > 0)).clip(min=0)


def _relative(values: Floats, weights: Floats) -> Floats:
    usual = values @ weights / max(weights.sum(), 1e-9)
    return np.log(values / usual + 0.02) if usual > 1e-9 else np.zeros(len(values))


def unit_rows(rows: csr_array) -> csr_array:
    sizes, values = np.diff(rows.indptr), rows.data.astype(float)
    norms = np.sqrt(np.bincount(np.repeat(np.arange(len(sizes)), sizes), values**2, len(sizes)))
    return csr_array((values / np.repeat(norms, sizes), rows.indices, rows.indptr), rows.shape)
