"""Which topic is the field itself."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..wikipedia.provider import Encyclopedia
from .draft_graph import NO_PAGE, Changes, Draft, row_sizes
from .names import is_named_by, name_words, query_fit
from .topic_graph import Topic, TopicGraph

NO_FIELD = "All papers"
MIN_SHARE_OF_FIELD = 0.5
"""Without a query, a topic names the collection only if this share of the papers mentions it."""
MIN_SHARE_OF_CATEGORY = 0.1
"""Or this share, if at least as many more mention an article of its category."""
_SPELLED_OUT = 0.2
_ONE_WORD = 0.8
"""Fields are mostly named in several words, and single words are frequent in any collection."""
_QUERY_WEIGHT = 20
_LONGER_NAME = 0.6
"""A longer name wins with this share of the score of one that it contains."""
_QUERY_SYNTAX = re.compile(r'(?:\bNOT\s+|(?<!\S)-)(?:"[^"]*"|\([^)]*\)|\S+)|["“”()*]')


def choose_main_topic(
    draft: Draft, encyclopedia: Encyclopedia | None, query: str
) -> tuple[Topic, Draft, Changes]:
    """The main topic, and the draft without it. It is what the query names, or else what most papers share."""
    if subject := _subject(query):
        topic, same = _asked_for(draft, encyclopedia, subject)
    else:
        topic, same = _commonest(draft)
    others = np.setdiff1d(np.arange(len(draft.topics)), same)
    titles = dict.fromkeys([*topic.titles, *(title for at in same for title in draft.topics[at].titles)])
    main = replace(topic, merged=tuple(titles)[1:], salience=1)
    return main, draft.only(others), [f"The main topic is {main.title}. It holds every paper."]


def field_scores(graph: TopicGraph) -> NDArray[np.float64]:
    """How well each topic of a finished graph names the whole collection.

    A graph whose extension edges are known keeps its main topic first, since that was chosen with the
    papers at hand. In the authors' files it is merely the most frequent topic.
    """
    if graph.main_topic is not None and (graph.extension_edges or graph.is_scored):
        return (np.arange(len(graph.topics)) == graph.main_topic).astype(float)
    mentioned = row_sizes(graph.direct) / max(graph.paper_count, 1)
    support = mentioned + (mentioned if graph.title_share is None else graph.title_share)
    fits = np.array([max(query_fit(title, graph.query) for title in topic.titles) for topic in graph.topics])
    return _by_length_of_name(support, graph.topics) * (1 + _QUERY_WEIGHT * fits**3)


def _subject(query: str) -> str:
    """A query as a name.

    >>> _subject('"supply chain" (risk OR demand) -covid')
    'Supply chain risk or demand'
    """
    words = [
        word.lower() if word in ("AND", "OR") else word for word in _QUERY_SYNTAX.sub(" ", query).split()
    ]
    while words and words[-1] == "and":
        words.pop()
    subject = " ".join(words)
    return subject[:1].upper() + subject[1:] if any(map(str.isalnum, subject)) else ""


def _asked_for(draft: Draft, encyclopedia: Encyclopedia | None, subject: str) -> tuple[Topic, list[int]]:
    """The topic that a query names, which may be a new one, and the positions of all that are the same."""
    page = int(encyclopedia.resolve([subject])[0]) if encyclopedia else NO_PAGE
    same = [
        at
        for at, topic in enumerate(draft.topics)
        if any(is_named_by(title, subject) for title in topic.titles) or draft.articles[at] == page != NO_PAGE
    ]
    if same:
        return draft.topics[max(same, key=row_sizes(draft.mentions).__getitem__)], same
    return Topic(subject, "phrase"), []


def _commonest(draft: Draft) -> tuple[Topic, list[int]]:
    """A topic scores for the papers that use its name, most of all in titles, or an article of its category."""
    mentioned = draft.mentions > 0
    spelled_out = row_sizes(mentioned.multiply(draft.word_users))
    # Most papers may abbreviate a name. One that hardly any spells out is Wikipedia's, and not theirs.
    is_theirs = spelled_out >= _SPELLED_OUT * row_sizes(mentioned)
    is_theirs &= np.array([topic.kind != "category" for topic in draft.topics], bool)
    share = np.where(is_theirs, row_sizes(mentioned), spelled_out) / draft.paper_count
    in_titles = row_sizes(draft.in_title) * is_theirs / draft.paper_count
    touched = row_sizes(mentioned + draft.adjacency() @ mentioned) / draft.paper_count
    is_common = (share >= MIN_SHARE_OF_FIELD) | ((share >= MIN_SHARE_OF_CATEGORY) & (touched >= 2 * share))
    # Not the topic score, which favours names that set some papers apart.
    support = (touched + share + 2 * in_titles) * np.maximum(draft.confidence, 0.3) * is_common
    if not support.any():
        return Topic(NO_FIELD, "phrase"), [at for at, one in enumerate(draft.topics) if one.title == NO_FIELD]
    best = int(_by_length_of_name(support, draft.topics).argmax())
    return draft.topics[best], [best]


def _by_length_of_name(support: NDArray[np.floating], topics: Sequence[Topic]) -> NDArray[np.float64]:
    """Every paper on climate change says "climate", which is no reason to prefer that."""
    words = [frozenset(name_words(topic.title)) for topic in topics]
    scores = support * np.array([_ONE_WORD if len(name) < 2 else 1 for name in words])
    if len(scores):
        best = int(scores.argmax())
        longer = scores * [words[best] < name for name in words]
        if longer.max() >= _LONGER_NAME * scores[best]:
            scores[longer.argmax()] = 1.01 * scores[best]
    return scores
