"""From anchor counts in a few hundred topical pages to those that a whole dump would give.

A phrase is linked more readily within its own field, and the linker was fitted to counts from many thousands
of articles. `python -m benchmarks.live_calibration` fits the numbers here.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...text.tokens import Tokens
from ..tables import REDIRECT, TITLE
from .excerpt import Excerpt

Counts = NDArray[np.number]

# Rows: phrases of several words, and single words. Columns: those of `evidence`.
LOG_PROBABILITY = np.array([[0.2, 1.09, -1.24], [-0.4, 1.01, -1.12]])
LOG_LINKED = np.array([[0.75, 0.9, 0.3], [1.52, 0.7, 0.29]])


def calibrated(excerpt: Excerpt, tokens: Tokens) -> Excerpt:
    matches = excerpt.find_phrases(tokens)
    is_word = np.zeros(len(excerpt.linked), bool)
    is_word[matches.phrase] = matches.length == 1
    linked, seen = estimated_counts(excerpt.linked, excerpt.seen, is_word)

    # The links that were not seen go to the senses that were, and to the article that the phrase names.
    phrase = np.repeat(np.arange(len(excerpt.sense_starts) - 1), np.diff(excerpt.sense_starts))
    is_named = excerpt.sense_reasons & (TITLE | REDIRECT) != 0
    total = excerpt.linked + np.bincount(phrase, is_named, len(linked))
    share = (excerpt.sense_links + is_named) / total.clip(min=1)[phrase]
    sense_links = excerpt.sense_links + (linked - excerpt.linked)[phrase] * share
    return replace(excerpt, linked=linked, seen=seen, sense_links=sense_links)


def estimated_counts(linked: Counts, seen: Counts, is_word: NDArray[np.bool_]) -> tuple[Counts, Counts]:
    """In how many articles of a dump each phrase would be a link, and in how many it would stand."""
    known, row = evidence(linked, seen), is_word.astype(np.intp)
    probability = np.exp((known * LOG_PROBABILITY[row]).sum(axis=1)).clip(max=0.95)
    all_linked = np.maximum(np.exp((known * LOG_LINKED[row]).sum(axis=1)) - 0.5, linked)
    return all_linked, np.maximum((all_linked + 0.5) / probability - 2, all_linked)


def evidence(linked: Counts, seen: Counts) -> NDArray[np.float64]:
    """Shape (phrases, 3): a constant, and the logarithms of the two smoothed counts."""
    return np.stack([np.ones(len(linked)), np.log(linked + 0.5), np.log(seen + 2.0)], axis=1)
