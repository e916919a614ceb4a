"""The topic score: whether a name would do as a heading in a survey of these papers."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..text.lemmas import ordinariness, word_list
from ..themes.space import PaperSpace
from .draft_graph import Changes, Draft, row_sizes
from .names import KINDS, name_words
from .scores import Features, Weights, probability


def score_topics(draft: Draft, space: PaperSpace, weights: Weights) -> Draft:
    return replace(draft, salience=probability(topic_features(draft, space), weights))


def keep_salient(draft: Draft, count: int) -> tuple[Draft, Changes]:
    """Keep the topics that are best by their score and their number of papers."""
    merit = draft.salience**2 * np.sqrt(row_sizes(draft.mentions) + 2 * row_sizes(draft.in_title))
    ranked = np.argsort(-merit, kind="stable")
    reasons = ("papers use it in passing, not as a subject", "too few papers mention it")
    is_good = (draft.salience >= 0.5).tolist()
    changes = [f"Dropped {draft.topics[at].title}: {reasons[is_good[at]]}." for at in ranked[count:].tolist()]
    return draft.only(np.sort(ranked[:count])), changes


def topic_features(draft: Draft, space: PaperSpace) -> Features:
    papers, titles = np.maximum(row_sizes(draft.mentions), 1), row_sizes(draft.in_title)
    words = [name_words(topic.title) for topic in draft.topics]
    is_one_word = np.array([len(name) == 1 for name in words])
    rarest = np.array([min(map(ordinariness, name)) for name in words]) - 4
    kinds = np.array([topic.kind for topic in draft.topics], object)
    share, is_category = papers / draft.paper_count, kinds == "category"
    used = draft.word_use.multiply(draft.mentions > 0).sum(axis=1) / papers
    # Counts are smoothed towards those of a typical word, so that one paper proves little.
    repeats = np.log((draft.mentions.sum(axis=1) + 2.6) / (papers + 2))
    in_titles = np.log((titles + 0.3) / (papers + 3))
    vague = word_list("vague_nouns") | word_list("academic_words")
    alike = coherence(draft.mentions, space)
    return {
        "share of papers": share,
        "log share of papers": np.log(share),
        "repeated within papers": repeats * ~is_category,
        "in titles": in_titles * ~is_category,
        "papers alike": alike,
        "papers alike, for their number": alike * np.sqrt(share) * 3,
        "linker's confidence": draft.confidence,
        "inside longer names": draft.nesting,
        "single word inside longer names": draft.nesting * is_one_word,
        "article": kinds == "article",
        "one-word article": (kinds == "article") & is_one_word,
        "category": is_category,
        "name used": used,
        "name of a category used": used * is_category,
        "one word": is_one_word,
        "ordinary words": rarest,
        "ordinary single word": rarest * is_one_word,
        "ordinary last word": np.array([ordinariness(name[-1]) for name in words]) - 4,
        "vague words": np.array([len(vague.intersection(name)) / len(name) for name in words]),
        "last word only says what kind": np.array([name[-1] in KINDS for name in words]),
        "acronym": np.array([topic.title[1:2].isupper() for topic in draft.topics]) & is_one_word,
    }


def coherence(weights: csr_array, space: PaperSpace) -> NDArray[np.float32]:
    """For each row, the weighted mean likeness of two different papers, drawn towards 0 where they are few."""
    damped = weights.log1p()
    total, squares = damped.sum(axis=1), damped.power(2) @ (space.vectors**2).sum(axis=1)
    return (((damped @ space.vectors) ** 2).sum(axis=1) - squares) / (total**2 - squares + 2)
