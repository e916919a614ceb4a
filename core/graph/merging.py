"""Step 3: one topic for all the names of one thing."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ..text.lemmas import name_key
from ..wikipedia.provider import Encyclopedia, Ids
from .draft_graph import NO_PAGE, Changes, Draft
from .names import stem_key
from .pairs import Pairs
from .scores import Weights, probability


def merge_equal_titles(draft: Draft, encyclopedia: Encyclopedia | None) -> tuple[Draft, Changes]:
    """Merge titles that are equal up to lemmas, and a category with the article that its title leads to."""
    is_category = np.array([topic.kind == "category" for topic in draft.topics], bool)
    pages = draft.articles.copy()
    if encyclopedia:
        pages[is_category] = encyclopedia.resolve([t.title for t in draft.topics if t.kind == "category"])
    first: dict[Hashable, int] = {}
    into, articles = np.arange(len(pages)), draft.articles.tolist()
    for at, (topic, page) in enumerate(zip(draft.topics, pages.tolist(), strict=True)):
        keys = [*([] if page == NO_PAGE else [page]), name_key(topic.title), stem_key(topic.title)]
        # Wikipedia has its reasons for two articles, however alike their titles.
        rivals = (first[key] for key in keys if key in first)
        into[at] = next((one for one in rivals if NO_PAGE in (articles[at], articles[one])), at)
        first |= {key: int(into[at]) for key in keys if key not in first}
    # A mention of one of a category's articles is not a mention of the topic that it merges with.
    counts = (~is_category | is_category[into])[:, None]
    own = replace(
        draft,
        mentions=draft.mentions.multiply(counts).tocsr(),
        in_title=draft.in_title.multiply(counts).tocsr(),
    )
    return own.merged(into), _changes(draft, into, "they are one page, or have the same name")


def merge_synonyms(draft: Draft, pairs: Pairs, weights: Weights) -> tuple[Draft, Changes]:
    """Merge each topic into a better known one that is likely the same. Merges do not chain."""
    is_same = probability(pairs.synonym_features(), weights) > 0.5
    renown = draft.salience * np.sqrt(draft.mentions.sum(axis=1) + 2 * draft.in_title.sum(axis=1))
    renown *= [topic.kind != "category" for topic in draft.topics]
    into, is_settled = np.arange(len(renown)), np.zeros(len(renown), bool)
    for topic in np.argsort(-renown, kind="stable").tolist():
        if not is_settled[topic]:
            into[is_same[topic] & ~is_settled] = topic
            is_settled |= into == topic
    return draft.merged(into), _changes(draft, into, "their names and their papers are much the same")


def _changes(draft: Draft, into: Ids, reason: str) -> Changes:
    pairs = ((draft.topics[old].title, draft.topics[new].title) for old, new in enumerate(into.tolist()))
    return [f"Merged {old} into {new}: {reason}." for old, new in pairs if old != new]
