"""Step 2: the parent categories."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from ..themes.space import PaperSpace
from ..wikipedia.provider import Encyclopedia
from .draft_graph import NO_PAGE, Changes, Draft, row_sizes
from .linked_topics import word_use
from .topic_graph import Topic, relation

MIN_ARTICLES_OF_CATEGORY = 2


def add_parent_categories(
    draft: Draft, space: PaperSpace, encyclopedia: Encyclopedia
) -> tuple[Draft, Changes]:
    """Add each category of several articles, and join those that are in one another.

    A new category starts with the mentions of its articles.
    """
    linked = np.flatnonzero(draft.articles != NO_PAGE)
    found = encyclopedia.categories(draft.articles[linked])
    pages, parent, counts = np.unique(found.indices, return_inverse=True, return_counts=True)
    holds = relation(parent, np.repeat(linked, row_sizes(found)), (len(pages), len(draft.topics)))
    pages, holds = pages[counts >= MIN_ARTICLES_OF_CATEGORY], holds[counts >= MIN_ARTICLES_OF_CATEGORY]
    # Page ids differ between providers, and titles do not.
    titles = encyclopedia.titles(pages)
    by_title = np.argsort(np.array(titles, object))
    pages, holds, topics = (
        pages[by_title],
        holds[by_title],
        [Topic(title, "category") for title in sorted(titles)],
    )

    first = len(draft.topics)
    position = {page: first + at for at, page in enumerate(pages.tolist())}
    edges = {(first + category, article) for category, article in np.transpose(holds.nonzero()).tolist()}
    for child, page in np.transpose(encyclopedia.categories(pages).nonzero()).tolist():
        if page in position and position[page] != first + child:
            edges.add((position[page], first + child))
    mentions = vstack([draft.mentions, holds @ draft.mentions], "csr")
    unmentioned = csr_array((len(topics), draft.paper_count), dtype=np.float32)  # their own names, that is
    with_categories = replace(
        draft,
        topics=[*draft.topics, *topics],
        articles=np.concatenate([draft.articles, np.full(len(pages), NO_PAGE)]),
        categories=np.concatenate([draft.categories, pages]),
        confidence=np.concatenate([draft.confidence, np.zeros(len(pages), np.float32)]),
        nesting=np.concatenate([draft.nesting, np.zeros(len(pages), np.float32)]),
        salience=np.concatenate([draft.salience, np.zeros(len(pages), np.float32)]),
        mentions=mentions,
        in_title=vstack([draft.in_title, holds @ draft.in_title], "csr"),
        word_use=vstack([draft.word_use, word_use(topics, unmentioned, space)], "csr"),
        members=mentions > 0,
        edges=frozenset(edges),
    )
    return with_categories, [f"Added {len(topics):,} categories, each of at least two of the articles."]


def drop_unused_categories(draft: Draft, space: PaperSpace) -> tuple[Draft, Changes]:
    """Drop each category whose name none of its papers uses, such as "Software using the Apache license".

    A category that merged with an article stays, and so does one of records that came without text.
    """
    has_text = row_sizes(space.weights) > 0
    users, readable = draft.word_users.multiply(draft.mentions), draft.mentions @ has_text
    is_category = np.array([topic.kind == "category" for topic in draft.topics], bool)
    is_unused = is_category & (users.sum(axis=1) == 0) & (readable > 0)
    changes = [
        f"Dropped {draft.topics[at].title}: none of the papers in this category uses its name."
        for at in np.flatnonzero(is_unused).tolist()
    ]
    return draft.only(np.flatnonzero(~is_unused)), changes
