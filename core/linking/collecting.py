"""Gathering the places of topics, and the topics that records came with, into `Links`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..text.tokens import Tokens
from ..wikipedia.provider import Ids, Matches
from .links import LinkKind, Links
from .places import Floats, last, take


class Topics(NamedTuple):
    """`places.phrase` is a position in the other fields. Of equal titles, the first counts."""

    places: Matches
    titles: Sequence[str]
    kinds: Sequence[LinkKind]
    confidence: Floats


def collect(tokens: Tokens, found: Topics, given: Mapping[int, Mapping[str, LinkKind]]) -> Links:
    """`given` holds the topics of the texts that came already linked, whose own places are ignored."""
    places = found.places
    if given:
        places = take(places, ~np.isin(tokens.text[places.first], list(given)))
    pairs = [(text, title) for text, titles in given.items() for title in sorted(titles)]
    used = np.flatnonzero(np.bincount(places.phrase)).tolist()
    kinds = {found.titles[topic]: found.kinds[topic] for topic in reversed(used)}
    kinds.update((title, given[text][title]) for text, title in pairs)
    titles = sorted(kinds)
    number = {title: position for position, title in enumerate(titles)}
    topic = np.array([number.get(title, -1) for title in found.titles], np.int32).take(places.phrase)
    rows = _outermost(Matches(places.first, places.length, topic))
    places = take(places, rows)

    empty = np.zeros(len(pairs), np.int32)
    paper = np.append(tokens.text.take(places.first), np.array([text for text, _ in pairs], np.int32))
    order = np.argsort(paper, kind="stable") if pairs else slice(None)
    return Links(
        paper_count=len(tokens.texts),
        titles=tuple(titles),
        kinds=tuple(kinds[title] for title in titles),
        paper=paper[order],
        topic=np.append(topic.take(rows), np.array([number[title] for _, title in pairs], np.int32))[order],
        start=np.append(tokens.start.take(places.first), empty)[order],
        end=np.append(tokens.end.take(last(places)), empty)[order],
        confidence=np.append(found.confidence.take(places.phrase), empty + 1).astype(np.float32)[order],
    )


def _outermost(places: Matches) -> Ids:
    """The rows in the order of the text, longest first, without those inside a place of the same topic."""
    order = np.argsort(places.first.astype(np.int64) << 6 | (63 - places.length.clip(max=63)), kind="stable")
    end, topic = (places.first + places.length).take(order), places.phrase.take(order)
    is_inside = np.zeros(len(order), bool)
    rows, back = np.arange(1, len(order)), 1
    first, reach = places.first.take(order), np.maximum.accumulate(end)
    while len(rows := rows[reach.take(rows - back) > first.take(rows)]):
        is_inside[
            rows[(topic.take(rows - back) == topic.take(rows)) & (end.take(rows - back) >= end.take(rows))]
        ] = True
        back += 1
        rows = rows[rows >= back]
    return order[~is_inside]
