"""Giving each topic its parent by the edge score, and step 5: extending the main topic to the rest."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from ..themes.groups import representatives
from .draft_graph import Changes, Draft, row_sizes
from .pairs import Pairs
from .scores import Weights, probability
from .topic_graph import BROAD, Topic, TopicGraph, capture, importance

MIN_HELD = 0.4
"""A parent holds at least this share of its child's papers, beyond chance, before it inherits the rest."""
LEADING_TOPICS = 30
LEAD_BONUS = 0.3
"""A parent that no summary shows is of no use, so the leading topics gain up to this much."""
MIN_EDGE_SCORE = 0.15
MIN_SUBTOPIC_SCORE = 0.5
"""An edge that scores less means "related". The foremost topics need this much to have a parent at all."""
SURE_EDGE_SCORE = 0.8
"""With this score two leading topics need share no papers: a large subtopic draws its own away from its parent."""


def choose_parents(draft: Draft, pairs: Pairs, weights: Weights) -> tuple[Draft, Changes]:
    """Each topic goes under the larger one that scores best, if any scores well enough."""
    sizes, scores = row_sizes(draft.members), probability(pairs.edge_features(), weights)
    lead = np.zeros(len(sizes))
    leading = representatives(capture(pairs.shared), importance(draft.topics), LEADING_TOPICS)
    lead[leading] = 1 - np.arange(len(leading)) / LEADING_TOPICS
    is_allowed = (sizes[:, None] > sizes) & (sizes <= BROAD * draft.paper_count)[:, None]
    is_allowed &= scores > np.maximum(MIN_EDGE_SCORE, MIN_SUBTOPIC_SCORE * lead)
    is_sure = (scores >= SURE_EDGE_SCORE) & (np.outer(lead, lead) > 0)
    is_allowed &= (pairs.beyond_chance >= MIN_HELD) | is_sure
    children = np.flatnonzero(is_allowed.any(axis=0))
    merits = (scores + LEAD_BONUS * lead[:, None]) * is_allowed
    edges = [(int(merits[:, child].argmax()), child) for child in children.tolist()]

    # A parent inherits its children's papers. So that dozens of minor children do not blur it, they keep
    # the papers outside it only where these have them in the title.
    members, in_title = draft.members.toarray(), draft.in_title.toarray()
    for parent, child in sorted(edges, key=lambda edge: -sizes[edge[1]]):
        if not lead[child]:
            members[child] &= members[parent] | in_title[child]
    related = frozenset(edge for edge in edges if scores[edge] < MIN_SUBTOPIC_SCORE)
    changes = [f"Placed {draft.topics[v].title} under {draft.topics[u].title}." for u, v in sorted(edges)]
    return replace(draft, members=csr_array(members), edges=frozenset(edges), related=related), changes


def extend_main_topic(main: Topic, draft: Draft, query: str) -> tuple[TopicGraph, Changes]:
    """The main topic comes first, holds every paper, and adopts each topic that has no parent."""
    edges = [(parent + 1, child + 1) for parent, child in sorted(draft.edges)]
    related = frozenset((parent + 1, child + 1) for parent, child in draft.related)
    orphans = sorted(set(range(1, len(draft.topics) + 1)).difference(child for _, child in edges))
    adoptions = [(0, orphan) for orphan in orphans]
    direct = vstack([csr_array(np.ones((1, draft.paper_count), bool)), draft.members], "csr")
    graph = TopicGraph((main, *draft.topics), (*adoptions, *edges), direct, 0, related, query)
    return graph, [f"Placed {len(orphans):,} topics directly under {main.title}."]
