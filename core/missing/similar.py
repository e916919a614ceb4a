"""The default ranking: what the most similar papers discuss more than the whole collection does."""

from scipy.sparse import csr_array

from .concepts import Concepts
from .models.vectors import Scores
from .neighbours import Neighbours

CLOSEST = 10
"""A suggestion makes its case with this many of the most similar papers."""
LEAST_SUPPORT = 2
"""How many of those must discuss it."""
LEAST_SCORE = 0.05
"""Lists are then about four fifths full, in collections of a few hundred papers."""


def particular_topics(neighbours: Neighbours, concepts: Concepts, worth: Scores) -> csr_array:
    """Shape (papers, concepts): a score for each topic with enough evidence.

    The score is the topic's share of the similar papers, less its share of all papers, times its worth.
    Subtracting keeps what the whole field discusses from heading every list.
    """
    documents = concepts.mentioned.shape[0]
    mentioned = concepts.mentioned.multiply(worth > 0).tocsr()
    mentioned.eliminate_zeros()
    weights = neighbours.likeness**2
    weights /= weights.sum(axis=1, keepdims=True).clip(min=1e-9)
    shares = neighbours.weights(weights, documents) @ mentioned
    shares.data = (shares.data - (concepts.counts / documents)[shares.indices]) * worth[shares.indices]
    shares.data[shares.data < LEAST_SCORE] = 0
    shares.eliminate_zeros()
    support = neighbours.weights(neighbours.likeness[:, :CLOSEST] > 0, documents) @ mentioned
    return shares.multiply(support >= LEAST_SUPPORT).tocsr()
