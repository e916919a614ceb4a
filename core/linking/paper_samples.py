"""A few papers for each phrase: its own context, which in a mixed collection differs from the whole."""

import numpy as np
from scipy.sparse import csr_array

from ..text.grouping import tally
from ..wikipedia.provider import Ids
from .noun_phrases import NounPhrases
from .places import ranges, take

_SAMPLE_SIZE = 16


def sample_papers(phrases: NounPhrases, phrase: Ids) -> csr_array:
    """Shape (len(phrase), papers), with rows that sum to 1. Papers are in the order of `text_ranks`."""
    is_asked = np.bincount(phrase, minlength=phrases.count) > 0
    places, ranks = take(phrases.places, is_asked.take(phrases.places.phrase)), phrases.tokens.text_ranks
    users = tally(places.phrase.astype(np.int64) << 32 | ranks.take(phrases.tokens.text.take(places.first)))[
        0
    ]
    counts = np.bincount(users >> 32, minlength=phrases.count)
    sizes = counts.clip(max=_SAMPLE_SIZE)[phrase]
    papers = users[ranges((counts.cumsum() - counts)[phrase], sizes)] & 0xFFFFFFFF
    return csr_array(
        ((1 / sizes).repeat(sizes), papers, np.append(0, sizes.cumsum())), (len(phrase), len(ranks))
    )


def shares(sample: csr_array, paper: Ids, item: Ids, item_count: int) -> csr_array:
    """Shape (phrases, items): the share of each phrase's sample that has each item, given who has which."""
    is_sampled = np.bincount(sample.indices, minlength=sample.shape[1]) > 0
    pairs = tally((paper << 32 | item).compress(is_sampled.take(paper)))[0]
    borders = pairs.searchsorted(np.arange(sample.shape[1] + 1) << 32)
    return sample @ csr_array(
        (np.ones(len(pairs)), pairs & 0xFFFFFFFF, borders), (sample.shape[1], item_count)
    )
