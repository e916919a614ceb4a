"""Giving each topic its parent by the edge score, and step 5: extending the main topic to the rest."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from ..themes.groups import representatives
from .draft import Changes, Draft, row_sizes
from .pairs import Pairs
from .scores import Weights, probability
from .topic_graph import BROAD, Topic, TopicGraph, capture, importance

MIN_EDGE_SCORE = 0.2
MIN_HELD = 0.6
LEADING_TOPICS = 30
LEAD_BONUS = 0.3


def choose_parents(draft: Draft, pairs: Pairs, weights: Weights) -> tuple[Draft, Changes]:
    """Each topic goes under the larger one that scores best, if any is likely right.

    A parent that no summary shows is of no use, so the topics that matter most are preferred.
    """
    sizes, scores = row_sizes(draft.members), probability(pairs.edge_features(), weights)
    is_allowed = (
        (sizes[:, None] > sizes)
        & (sizes <= BROAD * draft.paper_count)[:, None]
        & (scores > MIN_EDGE_SCORE)
        & (pairs.holds >= MIN_HELD)
    )
    leading = representatives(capture(pairs.shared), importance(draft.topics), LEADING_TOPICS)
    scores[leading] += LEAD_BONUS * np.linspace(1, 0.5, len(leading))[:, None]
    children = np.flatnonzero(is_allowed.any(axis=0))
    parents = (scores * is_allowed).argmax(axis=0)[children] if len(children) else children
    edges = frozenset(zip(parents.tolist(), children.tolist(), strict=True))

    # A parent inherits its children's papers, so a paper that only resembles a child must fit the parent too.
    members, mentioned = draft.members.toarray(), draft.mentions.toarray() > 0
    for parent, child in sorted(edges, key=lambda edge: -sizes[edge[1]]):
        members[child] &= members[parent] | mentioned[child]
    changes = [f"Placed {draft.topics[v].title} under {draft.topics[u].title}." for u, v in sorted(edges)]
    return replace(draft, members=csr_array(members), edges=edges), changes


def extend_main_topic(main: Topic, draft: Draft, query: str) -> tuple[TopicGraph, Changes]:
    """The main topic comes first, holds every paper, and adopts each topic that has no parent."""
    edges = [(parent + 1, child + 1) for parent, child in sorted(draft.edges)]
    orphans = sorted(set(range(1, len(draft.topics) + 1)).difference(child for _, child in edges))
    adoptions = [(0, orphan) for orphan in orphans]
    direct = vstack([csr_array(np.ones((1, draft.paper_count), bool)), draft.members], "csr")
    graph = TopicGraph((main, *draft.topics), (*adoptions, *edges), direct, 0, frozenset(), query)
    return graph, [f"Placed {len(orphans):,} topics directly under {main.title}."]
