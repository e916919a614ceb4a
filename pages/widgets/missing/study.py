"""A collection held against a background, and which Wikipedia may be asked about it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.example import EXAMPLE_SOURCE, example_provider
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.missing.advisor import Advisor
from topicscope.core.missing.api import COLLECTION, WIKIPEDIA, make_advisor
from topicscope.core.missing.field import Field, link_field, saved_field, wikipedia_around
from topicscope.core.missing.methods import DEFAULT_METHOD
from topicscope.core.papers.provenance import NO_WIKIPEDIA
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.wikipedia.choice import LIVE, NONE, choose_provider, default_choice
from topicscope.core.wikipedia.live import LiveWikipedia
from topicscope.core.wikipedia.provider import Provider

from ..privacy import ask_wikipedia
from ..text import notice

EXAMPLE = "the example's wiki"


@dataclass(frozen=True)
class Study:
    """The key of the caches that all tabs share. Maps compare by identity, so collections never mix."""

    topic_map: TopicMap
    wikipedia: str
    """The choice of Wikipedia that may be asked about these papers."""
    background: str | TopicMap = COLLECTION
    method: str = DEFAULT_METHOD

    @classmethod
    def offline(cls, topic_map: TopicMap) -> "Study":
        """Against the collection itself, with whatever Wikipedia is on this computer."""
        if topic_map.provenance.source == EXAMPLE_SOURCE:
            return cls(topic_map, EXAMPLE)
        choice = NONE if topic_map.provenance.wikipedia == NO_WIKIPEDIA else default_choice()
        # A saved map stays readable after its index was moved.
        with suppress(TopicScopeError):
            if choice != LIVE and provider_for(choice):
                return cls(topic_map, choice)
        return cls(topic_map, NONE)

    def against_wikipedia(self) -> "Study | None":
        """None until the user has said that papers which may be unpublished can be looked up."""
        provenance = self.topic_map.provenance
        if self.wikipedia != NONE:
            choice: str | None = self.wikipedia
        elif provenance.search or provenance.wikipedia == LiveWikipedia.name:
            choice = default_choice()
        else:
            choice = ask_wikipedia(f"missing_{self.key}", "these papers")
        if choice == NONE:
            notice("This needs Wikipedia. A local index keeps everything on this computer: see Settings.")
        if choice in (None, NONE):
            return None
        return replace(self, wikipedia=choice, background=WIKIPEDIA)

    @property
    def key(self) -> str:
        """Keeps a widget's state from carrying over to another collection."""
        return st.query_params.get("collection", "")

    @property
    def advisor(self) -> Advisor:
        return _advisor(self)

    def topics(self, titles: Sequence[str]) -> list[Topic]:
        """With their definitions, where the map or the Wikipedia has them."""
        topics = [self.advisor.vocabulary.topic(title) for title in titles]
        undefined = [topic.title for topic in topics if topic.kind != "phrase" and not topic.definition]
        definitions: dict[str, str] = {}
        with suppress(TopicScopeError):  # a list without definitions is better than none
            if undefined and (provider := provider_for(self.wikipedia)):
                definitions = dict(zip(undefined, provider.define(undefined), strict=True))
        return [replace(topic, definition=definitions.get(topic.title, topic.definition)) for topic in topics]


def provider_for(choice: str) -> Provider | None:
    return example_provider() if choice == EXAMPLE else choose_provider(choice)


# Few, since the models of a large collection take 600 MB. Blind rating needs three at once.
@lru_cache(maxsize=4)
def _advisor(study: Study) -> Advisor:
    if study.background == WIKIPEDIA:
        return Advisor(*_among_articles(study.topic_map, study.wikipedia), study.method)
    return make_advisor(_field(study.topic_map, study.wikipedia), study.background, study.method)


@lru_cache(maxsize=4)
def _field(topic_map: TopicMap, wikipedia: str) -> Field:
    # The live Wikipedia was surveyed when the map was made, and is not surveyed again.
    return saved_field(topic_map, None if wikipedia == LIVE else provider_for(wikipedia))


@lru_cache(maxsize=2)
def _among_articles(topic_map: TopicMap, wikipedia: str) -> tuple[Field, Field]:
    provider = provider_for(wikipedia)
    if topic_map.provenance.wikipedia == NO_WIKIPEDIA:
        field = link_field(topic_map.papers, provider, topic_map.provenance.query)
    else:
        field = _field(topic_map, wikipedia)
    return field, wikipedia_around(field, provider)
