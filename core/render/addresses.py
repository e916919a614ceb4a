"""Where a topic and a paper can be read on the web."""

from urllib.parse import quote

from ..graph.topic_graph import Topic
from ..papers.paper import Paper
from ..papers.provenance import NO_WIKIPEDIA
from .escaping import web_address


def is_wikipedia(wiki: str) -> bool:
    """Whether the provider of this name is Wikipedia, and neither none nor the example's own wiki."""
    return wiki != NO_WIKIPEDIA and "model-written" not in wiki


def wikipedia_address(topic: Topic, wiki: str) -> str:
    """The topic's page, or "" if it has none. `wiki` is the name of the provider that it came from."""
    if topic.kind not in ("article", "category") or not is_wikipedia(wiki):
        return ""
    page = ("Category:" if topic.kind == "category" else "") + topic.title.replace(" ", "_")
    return "https://en.wikipedia.org/wiki/" + quote(page, safe=":/,", errors="replace")


def paper_address(paper: Paper) -> str:
    return "https://doi.org/" + quote(paper.doi, errors="replace") if paper.doi else web_address(paper.url)
