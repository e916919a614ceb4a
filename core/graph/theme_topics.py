"""Giving each group of similar papers a topic, and weighing how much each topic matters."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ..themes.groups import Pool, Sets, f1_scores, find_themes
from ..themes.space import PaperSpace
from .draft import Changes, Draft, row_sizes
from .topic_graph import BROAD

CAPTURED = 0.8
"""A topic whose papers have this F1 with a theme's already stands for it."""
MIN_NAME_FIT = 0.3
NAME_POWER = 0.5


def name_themes(draft: Draft, pool: Pool, space: PaperSpace) -> tuple[Draft, Changes]:
    """Each theme that no topic captures goes to the name that tells its papers best from the others."""
    themes = find_themes(pool, space.vectors)
    members, named = draft.members.toarray(), np.zeros(len(draft.topics), bool)
    by_papers = _f1(draft.members, themes)
    by_name = (by_papers + _f1(draft.mentions > 0, themes)) / 2
    is_narrow = row_sizes(draft.members) <= BROAD * draft.paper_count
    merits = by_name * (draft.salience**NAME_POWER * is_narrow)[:, None]
    changes = []
    for theme, papers in enumerate(themes):
        topic = int(merits[:, theme].argmax())
        if named[topic] or by_name[topic, theme] < MIN_NAME_FIT:
            continue
        named[topic] = True
        if by_papers[topic, theme] < CAPTURED:
            members[topic] = papers | draft.in_title[[topic]].toarray()[0]
            changes.append(f"Named a group of {papers.sum():,} similar papers {draft.topics[topic].title}.")
    return replace(draft, members=csr_array(members)), changes


def weigh_topics(draft: Draft, pool: Pool) -> Draft:
    """Set what a summary should capture: the groups that recur, and the subjects that titles dwell on."""
    is_narrow = row_sizes(draft.members) <= BROAD * draft.paper_count
    fit = f1_scores(draft.members[:, pool.sample].toarray(), pool.groups) * is_narrow[:, None]
    # Rivals share a group's weight, so that a small change of the papers moves little of it.
    claims = (fit / np.maximum(fit.max(axis=0), 1e-6)) ** 8
    recurrence = (claims / np.maximum(claims.sum(axis=0), 1)) @ pool.weights
    repeats = draft.mentions.sum(axis=1) / np.maximum(row_sizes(draft.mentions), 1)
    is_named = np.array([topic.kind != "category" for topic in draft.topics], bool)
    prominence = (
        (row_sizes(draft.in_title) / draft.paper_count * repeats) ** 2 * draft.salience * is_narrow * is_named
    )
    columns = zip(draft.topics, recurrence.round(5).tolist(), prominence.round(5).tolist(), strict=True)
    return replace(
        draft, topics=[replace(t, recurrence=round(r, 5), prominence=round(p, 5)) for t, r, p in columns]
    )


def _f1(topics: csr_array, themes: Sets) -> np.ndarray:
    shared = topics @ themes.T.astype(np.float32)
    return 2 * shared / np.maximum(row_sizes(topics)[:, None] + themes.sum(axis=1), 1)
