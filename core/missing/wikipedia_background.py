"""Wikipedia as a background: its articles around a collection's topics, each as the list of its links."""

import numpy as np

from ..errors import TopicScopeError
from ..linking.linker import link, prepare
from ..papers.paper import Paper
from ..progress import Progress, silent
from ..wikipedia.provider import Provider
from .concepts import Collection, LinkedPapers

_MOST_CENTRES = 300


def wikipedia_around(
    collection: Collection, provider: Provider | None, progress: Progress = silent
) -> LinkedPapers:
    """The articles on a collection's commonest topics and those around them, as records that came linked."""
    if provider is None:
        raise TopicScopeError(
            "The Wikipedia background needs a Wikipedia: a local index or the live one. "
            "Choose one, or use the collection as its own background."
        )
    links = collection.links
    confidence = np.zeros(len(links.titles))
    np.maximum.at(confidence, links.topic, links.confidence)
    weights = links.matrix.sum(axis=0) * confidence
    ranked = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)].tolist()
    centres = [links.titles[topic] for topic in ranked if links.kinds[topic] == "article"]
    if not centres:
        raise TopicScopeError(
            "None of these papers' topics is a Wikipedia article, so there is nowhere to start from. "
            "Map them again with Wikipedia, or use the collection as its own background."
        )
    progress("Reading Wikipedia around these topics", 0.7)
    articles = provider.neighbourhood(centres[:_MOST_CENTRES], progress)
    if not articles:
        raise TopicScopeError(
            f"{provider.name} has no articles around these topics. Choose another background."
        )
    records = tuple(Paper((title,), topics=tuple(linked)) for title, linked in articles.items())
    return LinkedPapers(records, link(records, prepare(records), None))
