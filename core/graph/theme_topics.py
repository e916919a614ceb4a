"""Giving the groups of similar papers their topics, and weighing how much each topic matters."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from ..themes.groups import Pool, f1_scores
from ..themes.space import Floats, PaperSpace
from .draft_graph import Changes, Draft, row_sizes
from .names import core_stems
from .topic_graph import BROAD, Topic

VOTE_POWER = 6
"""A group splits its vote among names by this power of their merits, so that near ties are shared."""
MIN_RECURRENCE = 0.015
"""A name with this share of all votes is a theme."""
OWN_PAPER_BONUS = 0.35
"""A paper is in a theme if half of its groups hold it. One that the topic already held needs this much less."""
MAX_PAPERS_PER_USER = 4
"""A name that few of a group use would mislead, so a theme holds at most this many papers for each that does."""


def name_themes(draft: Draft, pool: Pool, space: PaperSpace, main: Topic) -> tuple[Draft, Changes]:
    """Each group votes for the names that suit it. A name with enough votes takes the voters' papers."""
    is_telling = _is_telling(draft, main)
    merits = _name_merits(draft, pool) * is_telling[:, None]
    votes = (merits / np.maximum(merits.max(axis=0, initial=0), 1e-9)) ** VOTE_POWER
    votes *= pool.weights / np.maximum(votes.sum(axis=0), 1)
    recurrence = votes.sum(axis=1)

    themes = np.flatnonzero(recurrence >= MIN_RECURRENCE)
    papers = _theme_papers(draft.only(themes), votes[themes] / recurrence[themes, None], pool, space)
    rows = np.arange(len(draft.topics))
    rows[themes] = len(rows) + np.arange(len(themes))

    scores = np.column_stack([draft.salience, recurrence, _prominence(draft) * is_telling]).astype(float)
    topics = [
        replace(topic, salience=salience, recurrence=recurs, prominence=prominence)
        for topic, (salience, recurs, prominence) in zip(draft.topics, scores.round(5).tolist(), strict=True)
    ]
    changes = [
        f"{topics[theme].title} names a group of {size:,} similar papers."
        for theme, size in zip(themes.tolist(), row_sizes(papers).tolist(), strict=True)
    ]
    return replace(draft, topics=topics, members=vstack([draft.members, papers], "csr")[rows]), changes


def _theme_papers(themes: Draft, votes: Floats, pool: Pool, space: PaperSpace) -> csr_array:
    """The papers that most of a theme's voters hold. Each row of `votes` sums to 1."""
    agreement = votes @ pool.groups + OWN_PAPER_BONUS * themes.members[:, pool.sample].toarray()
    users = row_sizes(themes.word_users + themes.in_title) * len(pool.sample) / themes.paper_count
    ranks = np.argsort(np.argsort(-agreement, axis=1, kind="stable"), axis=1)
    in_sample = (agreement > 0.5) & (ranks < MAX_PAPERS_PER_USER * users[:, None])
    return csr_array(pool.extend(in_sample, space.vectors)) + themes.in_title


def _is_telling(draft: Draft, main: Topic) -> NDArray[np.bool_]:
    """A name tells papers apart unless most of them have it, or it only repeats words of the field's."""
    field = set(core_stems(main.title))
    is_new = np.array([not field.issuperset(core_stems(topic.title)) for topic in draft.topics], bool)
    return is_new & (row_sizes(draft.members) <= BROAD * draft.paper_count)


def _name_merits(draft: Draft, pool: Pool) -> Floats:
    """Shape (topics, groups). A good name is used by the group and by few others, most of all in titles."""
    members, users, titles = (
        papers[:, pool.sample].toarray() for papers in (draft.members, draft.word_users, draft.in_title)
    )
    in_titles = titles.astype(np.float32) @ pool.groups.T / pool.groups.sum(axis=1, dtype=np.float32)
    fit = f1_scores(members, pool.groups) * f1_scores(users, pool.groups)
    return fit * np.sqrt(in_titles + 0.03) * draft.salience[:, None]


def _prominence(draft: Draft) -> Floats:
    """Drugs and diseases form no tight groups, but titles name them and abstracts repeat them."""
    repeats = draft.mentions.sum(axis=1) / np.maximum(row_sizes(draft.mentions), 1)
    is_mentioned = np.array([topic.kind != "category" for topic in draft.topics], bool)
    stress = row_sizes(draft.in_title) / draft.paper_count * repeats * (1 - draft.nesting)
    return stress**2 * draft.salience * is_mentioned
