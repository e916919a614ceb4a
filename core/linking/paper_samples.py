"""A few papers for each phrase: its own context, which in a mixed collection differs from the whole."""

import numpy as np
from scipy.sparse import csr_array

from ..text.grouping import tally
from ..wikipedia.provider import Ids
from .noun_phrases import NounPhrases
from .places import Floats, ranges, take

_SAMPLE_SIZE = 16


def sample_papers(phrases: NounPhrases, phrase: Ids) -> csr_array:
    """Shape (len(phrase), papers). Papers are in the order of `text_ranks`."""
    is_asked = np.bincount(phrase, minlength=phrases.count) > 0
    places, ranks = take(phrases.places, is_asked.take(phrases.places.phrase)), phrases.tokens.text_ranks
    users = tally(places.phrase.astype(np.int64) << 32 | ranks.take(phrases.tokens.text.take(places.first)))[
        0
    ]
    counts = np.bincount(users >> 32, minlength=phrases.count)
    sizes = counts.clip(max=_SAMPLE_SIZE)[phrase]
    papers = users[ranges((counts.cumsum() - counts)[phrase], sizes)] & 0xFFFFFFFF
    return csr_array(
        (np.ones(len(papers), bool), papers, np.append(0, sizes.cumsum())), (len(phrase), len(ranks))
    )


def shares(sample: csr_array, holder: Ids, held: Ids, row: Ids, item: Ids) -> Floats:
    """For each pair of a `row` and an `item`, the share of that row's papers that have the item.

    `holder` and `held` list which paper has which item.
    """
    is_sampled = np.bincount(sample.indices, minlength=sample.shape[1]) > 0
    is_asked = np.bincount(item, minlength=held.max(initial=-1) + 1) > 0
    paper_number, item_number, width = (
        is_sampled.cumsum() - 1,
        is_asked.cumsum() - 1,
        np.count_nonzero(is_asked),
    )
    needed = np.flatnonzero(is_sampled.take(holder) & is_asked.take(held))
    cells = paper_number.take(holder.take(needed)) * width + item_number.take(held.take(needed))
    bits = np.zeros(np.count_nonzero(is_sampled) * width // 8 + 1, np.uint8)  # a table of papers and items
    np.bitwise_or.at(bits, cells >> 3, (1 << (cells & 7)).astype(np.uint8))
    sizes = np.diff(sample.indptr)[row]
    cells = paper_number.take(sample.indices.take(ranges(sample.indptr[row], sizes))) * width + item_number[
        item
    ].repeat(sizes)
    return (
        np.bincount(np.arange(len(row)).repeat(sizes), bits.take(cells >> 3) >> (cells & 7) & 1, len(row))
        / sizes
    )
