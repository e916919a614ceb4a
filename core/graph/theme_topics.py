"""Giving the groups of similar papers their topics, and weighing how much each topic matters."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from ..themes.groups import Pool, f1_scores
from ..themes.space import Floats, PaperSpace
from .draft import Changes, Draft, row_sizes
from .names import name_stems
from .topic_graph import BROAD, Topic

SHARPNESS = 4
MIN_RECURRENCE = 0.02
AGREEMENT = 0.5
OWN_VOTE = 0.35
SETP = 1
SALP = 1
HP = 0.5
PSAL = 1
PP = 2


def name_themes(draft: Draft, pool: Pool, space: PaperSpace, main: Topic) -> tuple[Draft, Changes]:
    """Each group votes for the names that suit it. A name with enough votes is a theme, and takes their papers."""
    is_narrow = row_sizes(draft.members) <= BROAD * draft.paper_count
    is_narrow &= np.array(
        [not set(name_stems(t.title)) <= set(name_stems(main.title)) for t in draft.topics], bool
    )
    merits = _name_merits(draft, pool) * is_narrow[:, None]
    votes = (merits / np.maximum(merits.max(axis=0, initial=0), 1e-9)) ** SHARPNESS
    votes *= pool.weights / np.maximum(votes.sum(axis=0), 1)
    recurrence = votes.sum(axis=1)
    themes = np.flatnonzero(recurrence >= MIN_RECURRENCE)
    agreement = (votes[themes] / recurrence[themes, None]) @ pool.groups
    own = draft.members[themes][:, pool.sample].toarray()
    papers = (
        csr_array(pool.extend(agreement + OWN_VOTE * own > AGREEMENT, space.vectors)) + draft.in_title[themes]
    )
    rows = np.arange(len(draft.topics))
    rows[themes] = len(rows) + np.arange(len(themes))
    changes = [
        f"{draft.topics[theme].title} names a group of {size:,} similar papers."
        for theme, size in zip(themes.tolist(), row_sizes(papers).tolist(), strict=True)
    ]
    scores = (
        np.column_stack([draft.salience, recurrence, _prominence(draft) * is_narrow]).astype(float).round(5)
    )
    topics = [
        replace(topic, salience=salience, recurrence=recurs, prominence=prominence)
        for topic, (salience, recurs, prominence) in zip(draft.topics, scores.tolist(), strict=True)
    ]
    return replace(draft, topics=topics, members=vstack([draft.members, papers], "csr")[rows]), changes


def _name_merits(draft: Draft, pool: Pool) -> Floats:
    """Shape (topics, groups). A good name is used by the group and by few others, most of all in titles."""
    members, users, titles = (
        papers[:, pool.sample].toarray() for papers in (draft.members, draft.word_use > 0.99, draft.in_title)
    )
    in_titles = titles.astype(np.float32) @ pool.groups.T / pool.groups.sum(axis=1, dtype=np.float32)
    fit = f1_scores(members, pool.groups) ** SETP * f1_scores(users, pool.groups)
    return fit * (in_titles + 0.03) ** HP * draft.salience[:, None] ** SALP


def _prominence(draft: Draft) -> Floats:
    repeats = draft.mentions.sum(axis=1) / np.maximum(row_sizes(draft.mentions), 1)
    is_named = np.array([topic.kind != "category" for topic in draft.topics], bool)
    return (row_sizes(draft.in_title) / draft.paper_count * repeats) ** PP * draft.salience**PSAL * is_named
