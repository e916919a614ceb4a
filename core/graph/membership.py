"""Which papers are about a topic, by how they mention it and by their likeness to those that do."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from ..themes.space import PaperSpace
from .draft_graph import Changes, Draft, row_sizes
from .salience import coherence
from .scores import Features, Weights, probability

MIN_PAPERS_FOR_LIKENESS = 30
"""In a smaller collection likeness says little, and a topic holds the papers that mention it."""
MIN_PROBABILITY = 0.22
"""F1 is greatest at a cut-off of about half its value, not at one half."""
_CELLS_AT_ONCE = 200_000


def assign_papers(draft: Draft, space: PaperSpace, weights: Weights) -> tuple[Draft, Changes]:
    """A paper that has a topic in its title is always about it."""
    mentioned = draft.mentions > 0
    if draft.paper_count < MIN_PAPERS_FOR_LIKENESS or not draft.topics:
        return replace(draft, members=mentioned), ["Each topic holds the papers that mention it."]
    likely = [
        csr_array(probability(block, weights) > MIN_PROBABILITY) for block in member_features(draft, space)
    ]
    has_words = space.vectors.any(axis=1)
    members = (
        vstack(likely, "csr").multiply(has_words).tocsr() + draft.in_title + mentioned.multiply(~has_words)
    )
    kept = members.multiply(mentioned).nnz
    changes = [
        f"Set aside {mentioned.nnz - kept:,} mentions made in passing.",
        f"Gave papers {members.nnz - kept:,} topics that they do not mention, by their likeness to those that do.",
    ]
    return replace(draft, members=members), changes


def member_features(draft: Draft, space: PaperSpace) -> Iterator[Features]:
    """For a few topics at a time, to bound the memory: arrays of shape (topics, papers) or (topics, 1)."""
    damped = draft.mentions.log1p()
    seeds = damped + draft.in_title
    centres, totals = seeds @ space.vectors, seeds.sum(axis=1)[:, None]
    share = np.log(np.maximum(row_sizes(draft.mentions), 1) / draft.paper_count, dtype=np.float32)[:, None]
    alike = coherence(draft.mentions, space)[:, None]
    subtopics = draft.adjacency() @ draft.in_title
    step = _CELLS_AT_ONCE // draft.paper_count + 1
    for start in range(0, len(draft.topics), step):
        rows = slice(start, start + step)
        counts, in_title = damped[rows].toarray(), draft.in_title[rows].toarray()
        own, mentioned = counts + in_title, counts > 0
        yield {
            "mentioned": mentioned,
            "log mentions": counts,
            "in the title": in_title,
            "uses the name's words": draft.word_users[rows].toarray(),
            "subtopic in the title": subtopics[rows].toarray(),
            # A paper's own mention must not make it seem like the others.
            "like those that mention it": 5
            * (centres[rows] @ space.vectors.T - own)
            / (totals[rows] - own + 1),
            "log share of papers": share[rows],
            "papers alike": alike[rows],
            "mentioned, and papers alike": mentioned * alike[rows],
            "mentioned, by log share": mentioned * share[rows],
        }
