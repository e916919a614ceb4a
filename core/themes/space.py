"""Papers as vectors, whose products say how alike the papers are."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from ..text.lemmas import lemma, word_list
from ..text.tokens import Keys, Tokens, tokenize
from .draws import draws
from .term_counts import count_terms, word_use

Floats = NDArray[np.float32]

VERSION = 1
DIMENSIONS = 32
_POWER_ITERATIONS = 5
_MOST_FITTED = 5000
_PAPERS_PER_USE = 5000
"""A term needs two papers, and one more for each so many in the collection."""
_FEW_PAPERS = 10
"""Below this, every term is kept."""


@dataclass(frozen=True, eq=False)
class PaperSpace:
    """Latent semantic analysis of one collection. Rows are its papers, in their order."""

    terms: tuple[str, ...]
    """Words and pairs of words that several papers use, in lower case."""
    keys: Keys
    idf: Floats
    axes: Floats
    """Shape (terms, dimensions)."""
    origin: Floats
    """Where the average paper stands on the axes."""
    weights: csr_array
    """TF-IDF, shape (papers, terms). Rows have length 1, or 0 for a paper with no term."""
    vectors: Floats
    """Shape (papers, dimensions). Rows have length 1 or 0, and the average paper is at 0."""

    def of(self, papers: ArrayLike) -> PaperSpace:
        """The same space with some of its papers, given as positions or as a mask."""
        papers = np.asarray(papers)
        papers = papers if papers.dtype == bool else papers.astype(np.intp)
        return replace(self, weights=self.weights[papers], vectors=self.vectors[papers])

    def place(self, texts: Sequence[str]) -> PaperSpace:
        """The same space with other texts as its rows. A text's first line, of several, is its title."""
        found = count_terms(tokenize(texts), min_texts=1)
        _, theirs, ours = np.intersect1d(found.keys, self.keys, assume_unique=True, return_indices=True)
        to_ours = csr_array(
            (np.ones(len(ours), np.float32), (theirs, ours)), shape=(len(found.keys), len(self.keys))
        )
        weights = _tf_idf(found.counts @ to_ours, self.idf)
        return replace(self, weights=weights, vectors=project(weights, self.axes, self.origin))

    def likeness(self, others: PaperSpace) -> Floats:
        """Shape (others, papers), at most 1: the mean of the cosines of their terms and of their vectors.

        The vectors tell the broad theme, and the terms tell papers of one theme apart.
        """
        return ((others.weights @ self._by_term).toarray() + others.vectors @ self.vectors.T) / 2

    def word_use(self, names: Sequence[str]) -> csr_array:
        """Shape (names, papers): the share of a name's words that a paper uses, in any order."""
        return word_use(names, self.keys, self._users)

    def centrality(self, papers: ArrayLike) -> Floats:
        """For every paper, its likeness to the centre of some papers."""
        some = self.of(papers)
        # Not scaled to length 1: the centre of nearly all papers is close to 0, and points nowhere.
        centre = some.vectors.sum(axis=0) / max(len(some.vectors), 1)
        by_terms = self.weights @ unit_rows(some.weights.sum(axis=0))
        return (by_terms + self.vectors @ centre) / 2

    def telling_terms(self, papers: ArrayLike, count: int = 8) -> list[str]:
        """The terms that most set some papers apart from the rest, best first, with no word twice."""
        some = self.of(papers).weights
        is_all = some.shape[0] == self.weights.shape[0]
        lead = some.sum(axis=0) / max(some.shape[0], 1) - (0 if is_all else self._mean_weights)
        ahead = np.flatnonzero(lead > 0)
        leading = ahead[np.argsort(-lead[ahead], kind="stable")[: 10 * count]]
        scores = {self.terms[at]: lead[at] * _informativeness(self.terms[at]) for at in leading}
        chosen: list[str] = []
        for term in sorted(scores, key=lambda term: -scores[term]):
            if not any(set(term.split()) & set(earlier.split()) for earlier in chosen):
                chosen.append(term)
        return chosen[:count]

    def to_bytes(self) -> bytes:
        """A cache of what `build_space` computes, in NumPy's npz format."""
        packed, weights = io.BytesIO(), self.weights
        np.savez(
            packed,
            version=VERSION,
            terms=np.frombuffer("\n".join(self.terms).encode(), np.uint8),
            keys=self.keys, idf=self.idf, axes=self.axes, origin=self.origin, vectors=self.vectors,
            data=weights.data, indices=weights.indices, indptr=weights.indptr,
        )  # fmt: skip
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> PaperSpace:
        """Raises ValueError or KeyError for anything but what `to_bytes` gives."""
        with np.load(io.BytesIO(content), allow_pickle=False) as file:
            stored = dict(file)
        if stored.pop("version") != VERSION:
            raise ValueError("the space was stored in another format")
        terms = tuple(stored.pop("terms").tobytes().decode().splitlines())
        parts = tuple(stored.pop(name) for name in ("data", "indices", "indptr"))
        weights = csr_array(parts, shape=(len(stored["vectors"]), len(terms)))
        weights.check_format()
        return cls(terms, weights=weights, **stored)

    @cached_property
    def _by_term(self) -> csr_array:
        return self.weights.T.tocsr()

    @cached_property
    def _users(self) -> csr_array:
        return self._by_term.sign()

    @cached_property
    def _mean_weights(self) -> Floats:
        return self.weights.sum(axis=0) / max(self.weights.shape[0], 1)


def build_space(tokens: Tokens) -> PaperSpace:
    paper_count = len(tokens.texts)
    found = count_terms(tokens, 1 if paper_count < _FEW_PAPERS else 2 + paper_count // _PAPERS_PER_USE)
    users = np.bincount(found.counts.indices, minlength=len(found.keys))
    idf = (np.log((1 + paper_count) / (1 + users)) + 1).astype(np.float32)
    weights = _tf_idf(found.counts, idf)
    fitted = canonical_order(tokens)[:_MOST_FITTED]
    # Pairs of words name things well, but blur the themes.
    words = np.flatnonzero([" " not in name for name in found.names])
    word_axes, origin = principal_axes(_unit_sparse_rows(weights[fitted][:, words]), found.keys[words])
    axes = np.zeros((len(idf), len(origin)), np.float32)
    axes[words] = word_axes
    return PaperSpace(found.names, found.keys, idf, axes, origin, weights, project(weights, axes, origin))


def canonical_order(tokens: Tokens) -> NDArray[np.intp]:
    """The texts in an order that depends on them alone, so that shuffled input gives the same result."""
    return np.argsort(tokens.text_ranks)


def unit_rows(rows: NDArray[np.floating]) -> Floats:
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return (rows / np.maximum(lengths, 1e-6)).astype(np.float32, copy=False)


def _informativeness(term: str) -> float:
    """A pair has less weight than its words but says more. The stock words of all papers say little."""
    words = term.split()
    is_stock = any(len(word) < 3 or lemma(word) in word_list("academic_words") for word in words)
    return len(words) * (0.1 if is_stock else 1)


def _tf_idf(counts: csr_array, idf: Floats) -> csr_array:
    weights = counts.astype(np.float32)
    weights.data = (1 + np.log(weights.data)) * idf[weights.indices]
    return _unit_sparse_rows(weights)


def _unit_sparse_rows(rows: csr_array) -> csr_array:
    """Overwrites its argument."""
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
    return rows


def principal_axes(weights: csr_array, term_keys: Keys) -> tuple[Floats, Floats]:
    """Randomised PCA (Halko, Martinsson and Tropp), which centres the rows without making them dense."""
    mean = weights.sum(axis=0) / max(weights.shape[0], 1)
    basis = weights @ draws(term_keys, DIMENSIONS + 8)
    for _ in range(_POWER_ITERATIONS):
        basis = weights @ (weights.T @ (basis - basis.mean(axis=0)))
        basis = np.linalg.qr(basis - basis.mean(axis=0))[0]
    loadings = weights.T @ (basis - basis.mean(axis=0))
    variances, rotation = np.linalg.eigh(loadings.T @ loadings)
    leading = np.flatnonzero(variances > 1e-6)[::-1][:DIMENSIONS]
    axes = loadings @ (rotation[:, leading] / np.sqrt(variances[leading]))
    return axes, mean @ axes


def project(weights: csr_array, axes: Floats, origin: Floats) -> Floats:
    """Unit vectors. A paper is measured by the terms that the axes use, and is at 0 if it has none."""
    lengths = np.sqrt(weights.power(2) @ axes.any(axis=1).astype(np.float32))
    return unit_rows(weights @ axes - origin * lengths[:, None])
