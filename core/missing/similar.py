"""The default ranking: what the most similar papers discuss more than the whole collection does."""

import numpy as np
from scipy.sparse import csr_array

from .concepts import Concepts
from .models.vectors import Scores
from .neighbours import Neighbours

CLOSEST = 10
"""A suggestion makes its case with this many of the most similar papers."""
LEAST_SUPPORT = 2
"""How many of those must discuss it."""
LEAST_SCORE = 0.05


def particular_topics(neighbours: Neighbours, concepts: Concepts, worth: Scores) -> csr_array:
    """Shape (papers, concepts): a score for each topic with enough evidence."""
    documents = concepts.mentioned.shape[0]
    mentioned = concepts.mentioned.multiply(worth > 0).tocsr()
    weights = neighbours.likeness**2
    weights /= weights.sum(axis=1, keepdims=True).clip(min=1e-9)
    share = neighbours.weights(weights, documents) @ mentioned
    support = neighbours.weights(neighbours.likeness[:, :CLOSEST] > 0, documents) @ mentioned
    scores = share.multiply(support >= LEAST_SUPPORT).tocsr()
    scores.data *= (worth / np.sqrt(concepts.counts.clip(min=1)))[scores.indices]
    return scores
