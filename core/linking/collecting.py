"""Gathering the places of articles and phrases, and the topics that records came with, into `Links`."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..text.tokens import Tokens
from ..wikipedia.provider import Ids, Matches
from .articles import Linked
from .links import LinkKind, Links
from .places import join, last, shifted, take


def collect(tokens: Tokens, articles: Linked, phrases: Linked, given: Mapping[int, Sequence[str]]) -> Links:
    """`given` holds the titles of the texts that came already linked, whose own places are ignored."""
    places = join(articles.places, shifted(phrases.places, len(articles.titles)))
    places = take(places, ~np.isin(tokens.text[places.first], list(given)))
    found = [*articles.titles, *phrases.titles]
    pairs = [(text, title) for text, titles in given.items() for title in sorted(set(titles))]
    used = np.flatnonzero(np.bincount(places.phrase)).tolist()
    kinds: dict[str, LinkKind] = {
        found[n]: "article" if n < len(articles.titles) else "phrase" for n in reversed(used)
    }
    kinds.update(dict.fromkeys((title for _, title in pairs), "article"))
    titles = sorted(kinds)
    number = {title: position for position, title in enumerate(titles)}
    topic = np.array([number.get(title, -1) for title in found], np.int32)[places.phrase]
    rows = _outermost(Matches(places.first, places.length, topic), len(tokens.word))
    places, topic = take(places, rows), topic[rows]

    empty = np.zeros(len(pairs))
    paper = np.concatenate([tokens.text[places.first], [text for text, _ in pairs]]).astype(np.int32)
    order = np.argsort(paper, kind="stable")
    return Links(
        paper_count=len(tokens.texts),
        titles=tuple(titles),
        kinds=tuple(kinds[title] for title in titles),
        paper=paper[order],
        topic=np.concatenate([topic, [number[title] for _, title in pairs]]).astype(np.int32)[order],
        start=np.concatenate([tokens.start[places.first], empty]).astype(np.int32)[order],
        end=np.concatenate([tokens.end[last(places)], empty]).astype(np.int32)[order],
        confidence=np.concatenate(
            [np.append(articles.confidence, phrases.confidence)[places.phrase], empty + 1]
        ).astype(np.float32)[order],
    )


def _outermost(places: Matches, token_count: int) -> Ids:
    """The rows in the order of the text, without those that lie inside a place of the same topic."""
    start = places.phrase.astype(np.int64) * token_count + places.first
    order = np.argsort(start << 6 | (63 - places.length.clip(max=63)), kind="stable")
    end = (start + places.length)[order]
    rows = order[end > np.maximum.accumulate(np.append(0, end))[:-1]]
    return rows[np.argsort(places.first[rows], kind="stable")]
