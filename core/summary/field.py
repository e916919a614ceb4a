"""Which topic names the field, and so comes first."""

import numpy as np

from ..text.tokens import phrase_keys
from .state import GraphFacts, Scores


def field_scores(facts: GraphFacts) -> Scores:
    graph = facts.graph
    share = facts.own_papers / facts.paper_count
    if graph.title_share is not None:
        share = np.maximum(share, graph.title_share * (1 - facts.is_one_word))
    if graph.query:
        owners = np.array([number for number, topic in enumerate(graph.topics) for _ in topic.titles])
        keys = phrase_keys([graph.query, *(title for topic in graph.topics for title in topic.titles)])
        share[owners[keys[1:] == keys[0]]] += 2
    if graph.main_topic is not None:
        share[graph.main_topic] *= 3
    return share
