"""Finding the few hundred pages that a collection needs, in a bounded number of requests.

The API has no anchor statistics, so they are counted in the articles most central to the collection.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from ...graph.build import build_graph
from ...graph.topic_graph import Topic
from ...linking.abbreviations import find_abbreviations
from ...linking.linker import link
from ...linking.vocabulary import parse
from ...text.tokens import Tokens, tokenize
from ..pages import CATEGORY
from .api import BATCH, Api
from .calibration import calibrated
from .demand import Collection
from .excerpt import Compiler, Excerpt
from .phrases import Phrase, ranked_phrases
from .priorities import Priorities
from .sample import Sample

REQUESTS = 54
"""For each unit of `effort`. A tenth of the promised 60 is left for replies that come in parts."""
_LAST_REQUESTS = 11
"""Of those, for leads, categories and definitions."""
_MOST_PAPERS = 3000
_MOST_NAMESAKES = 25


def effort(paper_count: int) -> int:
    """Larger collections have more topics, and get up to three times the requests."""
    return 1 + (paper_count > 250) + (paper_count > 1000)


def survey(api: Api, tokens: Tokens, query: str) -> Excerpt:
    """An encyclopedia for these texts."""
    scale = effort(len(tokens.texts))
    tokens = tokens if len(tokens.texts) <= _MOST_PAPERS else _some_of(tokens)
    excerpt = calibrated(count_anchors(api, tokens, query, scale), tokens)
    titles = _undefined_topics(excerpt, tokens, query)[: 2 * scale * BATCH]
    return replace(excerpt, late_definitions={**excerpt.late_definitions, **api.definitions(titles)})


def count_anchors(api: Api, tokens: Tokens, query: str, scale: int = 1) -> Excerpt:
    """Look up titles and read articles in turns. Each step's number is the most requests that it takes."""
    sample, collection = Sample(api), Collection(tokens, parse(tokens), find_abbreviations(tokens))
    compiler = Compiler(sample)
    phrases = ranked_phrases(collection, query, 20 * scale * BATCH)
    usual_spellings = [phrase.titles[0] for phrase in phrases]

    def priorities() -> Priorities:
        return Priorities.of(sample, collection, compiler.excerpt(guessing=True))

    sample.look_up(usual_spellings, 11 * scale)
    sample.look_up(_other_spellings(sample, phrases), 3 * scale)
    subject = sample.articles(title for phrase in phrases if phrase.is_query for title in phrase.titles)
    sample.read(subject + priorities().central_articles()[:BATCH], 2)

    now = priorities()
    other_senses = [f"{title} (disambiguation)" for title in now.namesakes()[:_MOST_NAMESAKES]]
    sample.look_up(other_senses + now.wanted_titles(), 5 * scale)
    sample.read(priorities().central_articles()[: 100 * scale + BATCH], 3 + 2 * scale)
    sample.read(_disambiguation_pages(sample, other_senses + usual_spellings), 1)

    sample.look_up(priorities().wanted_titles(), 5 * scale)
    sample.look_up(sample.most_linked(), 3)
    sample.read(priorities().central_articles() + sample.articles(sample.most_linked()), 4)
    rest = chain(priorities().wanted_titles(), usual_spellings, _other_spellings(sample, phrases))
    sample.look_up(rest, (REQUESTS - _LAST_REQUESTS) * scale - sample.spent)

    now = priorities()
    sample.read_leads(sample.articles(now.wanted_articles()), 2 * scale)
    categories = list(now.categories())
    sample.look_up(categories, 5 * scale)
    sample.look_up((category.removeprefix(CATEGORY) for category in categories), 2 * scale)
    descriptions = {title: entry.description for title, entry in sample.entries.items()}
    return replace(compiler.excerpt(without=now.namesakes()), late_definitions=descriptions)


def _some_of(tokens: Tokens) -> Tokens:
    """Sorted, so that the choice does not depend on the order of the input."""
    return tokenize(sorted(tokens.texts)[:: len(tokens.texts) // _MOST_PAPERS + 1])


def _other_spellings(sample: Sample, phrases: list[Phrase]) -> Iterator[str]:
    """Those of the phrases whose usual spelling was tried and is no title."""
    for usual, *others in (phrase.titles for phrase in phrases):
        if usual in sample.asked and sample.asked[usual] is None:
            yield from others


def _disambiguation_pages(sample: Sample, titles: list[str]) -> list[str]:
    return [entry.title for entry in map(sample.asked.get, titles) if entry and entry.is_disambiguation]


def _undefined_topics(excerpt: Excerpt, tokens: Tokens, query: str) -> list[str]:
    """The articles of the graph that these texts will get whose first sentence is unread, largest first."""
    excerpt = replace(excerpt, late_definitions={})
    graph, _ = build_graph(link((), tokens, excerpt, query), tokens, excerpt, query)
    ranked: list[Topic] = [
        graph.topics[at] for at in np.argsort(-np.diff(graph.transitive.indptr), kind="stable")
    ]
    pages = excerpt.resolve(
        [topic.title for topic in ranked if topic.kind != "phrase" and not topic.definition]
    )
    return excerpt.titles(pages[pages >= 0])
