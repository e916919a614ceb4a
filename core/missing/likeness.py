"""Documents as unit vectors, whose products say how alike they are."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack

from ..linking.vocabulary import Kind, parse
from ..text.tokens import Tokens
from .vectors import Documents, Scores, holder_counts, idf, weighted

_WORD_COLUMNS = 2**18
_WORDS_SHARE = 0.65
_COMMONEST_WORD = 300


def word_matrix(tokens: Tokens) -> csr_array:
    """Boolean: the content words of each text. They are hashed, so all collections have the same columns."""
    content = parse(tokens).kind >= Kind.GENERAL
    places = tokens.text[content], (tokens.key[content] % _WORD_COLUMNS).astype(np.int32)
    return csr_array((np.ones(len(places[0]), bool), places), shape=(len(tokens.texts), _WORD_COLUMNS))


@dataclass(frozen=True, eq=False)
class Likeness:
    """Rare topics and words count for more. An abstract has few topics, so its words carry most weight."""

    topic_weights: Scores
    words: NDArray[np.intp]
    """Those that tie documents together: the commonest say little, and would take most of the time."""
    word_weights: Scores

    @classmethod
    def within(cls, documents: Documents) -> "Likeness":
        holders = holder_counts(documents.words)
        words = np.flatnonzero((holders > 1) & (holders <= _COMMONEST_WORD))
        return cls(_weights(documents.topics), words, _weights(documents.words[:, words]))

    def units(self, documents: Documents) -> csr_array:
        """Rows of unit length, with the topics in the first columns."""
        topics = _unit_rows(documents.topics @ diags_array(self.topic_weights))
        words = _unit_rows(weighted(documents.words[:, self.words], self.word_weights))
        parts = [topics * (1 - _WORDS_SHARE) ** 0.5, words * _WORDS_SHARE**0.5]
        return _unit_rows(hstack(parts, format="csr", dtype=np.float32))


def _weights(matrix: csr_array) -> Scores:
    # The offset keeps what every document has from counting for nothing.
    return np.sqrt(idf(matrix) + np.float32(0.01))


def _unit_rows(rows: csr_array) -> csr_array:
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return diags_array(1 / np.maximum(lengths, np.float32(1e-9))) @ rows
