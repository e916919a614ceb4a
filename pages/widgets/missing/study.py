"""A collection held against a background, and which Wikipedia may be asked about it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.example import example_provider
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.missing.advisor import COLLECTION, DEFAULT_METHOD, WIKIPEDIA, Advisor
from topicscope.core.missing.concepts import Collection
from topicscope.core.missing.wikipedia_background import wikipedia_around
from topicscope.core.net.consent import Consent
from topicscope.core.papers.provenance import EXAMPLE_SOURCE, NO_WIKIPEDIA
from topicscope.core.pipeline import link_papers
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.wikipedia.choice import provider_for
from topicscope.core.wikipedia.provider import Provider

from ..privacy import ask_look_ups
from ..text import notice

_STAY_OFFLINE = Consent.about([]).answered("wikipedia", False)


@dataclass(frozen=True)
class Study:
    """The key of the caches that all tabs share. Maps compare by identity, so collections never mix."""

    topic_map: TopicMap
    local: Provider | None
    """The Wikipedia on this computer, if there is one for these papers."""
    background: str | TopicMap = COLLECTION
    method: str = DEFAULT_METHOD
    consent: Consent = _STAY_OFFLINE
    """Only the Wikipedia background goes online, and only about the collection."""

    @classmethod
    def offline(cls, topic_map: TopicMap) -> Study:
        """Against the collection itself."""
        if topic_map.provenance.source == EXAMPLE_SOURCE:
            return cls(topic_map, example_provider())
        with suppress(TopicScopeError):  # a saved map stays readable after its index was moved
            if topic_map.provenance.wikipedia != NO_WIKIPEDIA:
                return cls(topic_map, provider_for(_STAY_OFFLINE))
        return cls(topic_map, None)

    def against_wikipedia(self) -> Study | None:
        """None until the user has said that papers which may be unpublished can be looked up."""
        if self.background == WIKIPEDIA or self.local:
            return replace(self, background=WIKIPEDIA)
        consent = ask_look_ups(self.topic_map.provenance.consent(self.topic_map.papers), "these papers")
        if consent and provider_for(consent):
            return replace(self, background=WIKIPEDIA, local=provider_for(_STAY_OFFLINE), consent=consent)
        if consent:
            notice("This needs Wikipedia. A local index keeps everything on this computer: see Settings.")
        return None

    @property
    def key(self) -> str:
        """Keeps a widget's state from carrying over to another collection."""
        return st.query_params.get("collection", "")

    @property
    def provider(self) -> Provider | None:
        """What may be asked about the collection, and never about a draft."""
        return self.local or (provider_for(self.consent) if self.background == WIKIPEDIA else None)

    @property
    def wiki(self) -> str:
        """The name of the Wikipedia that the topics come from."""
        return provider.name if (provider := self.provider) else self.topic_map.provenance.wikipedia

    @property
    def advisor(self) -> Advisor:
        return _advisor(self)

    def topics(self, titles: Iterable[str], provider: Provider | None) -> list[Topic]:
        """With their definitions, where the map or the provider has them."""
        topics = [self.advisor.concepts.topic(title) for title in titles]
        undefined = [topic.title for topic in topics if topic.kind == "article" and not topic.definition]
        definitions: dict[str, str] = {}
        with suppress(TopicScopeError):  # a list without definitions is better than none
            if undefined and provider:
                definitions = dict(zip(undefined, provider.define(undefined), strict=True))
        return [replace(topic, definition=definitions.get(topic.title, topic.definition)) for topic in topics]


# Few, since the fitted models of a large collection take 600 MB. Blind rating needs one for each method.
@lru_cache(maxsize=5)
def _advisor(study: Study) -> Advisor:
    if study.background == WIKIPEDIA:
        return Advisor(*_among_articles(replace(study, method=DEFAULT_METHOD)), study.method, study.local)
    background = study.background if isinstance(study.background, TopicMap) else None
    return Advisor(study.topic_map, background, study.method, study.local)


@lru_cache(maxsize=2)
def _among_articles(study: Study) -> tuple[Collection, Collection]:
    papers, provenance, provider = study.topic_map.papers, study.topic_map.provenance, study.provider
    collection: Collection = study.topic_map
    if provenance.wikipedia == NO_WIKIPEDIA:  # its topics are phrases, which no article links to
        collection = replace(study.topic_map, links=link_papers(papers, provider, provenance.query))
    return collection, wikipedia_around(collection, provider)
