"""`topicscope link`: the topics that each paper mentions."""

import json
from typing import Annotated, Any, Literal

import typer

from . import inputs
from .console import shown_progress
lazy from ..linking.links import Mention
lazy from ..linking.terms import LIKELY_TERM
lazy from ..papers.paper import Paper
lazy from ..pipeline import link_papers
lazy from ..render.escaping import one_line


@inputs.takes_input
def link(
    given: inputs.Input,
    format: Annotated[Literal["text", "json"], typer.Option(help="json gives a line per paper.")] = "text",
    every: Annotated[
        bool, typer.Option("--all", help="Also list phrases that are more likely not terms.")
    ] = False,
) -> None:
    """List the Wikipedia articles and recurring phrases that each paper mentions."""
    with shown_progress() as progress:
        intake, provider = given.gather(progress)
        links = link_papers(intake.papers, provider, intake.origin.query, progress)
    confidence = dict(zip(links.titles, links.topic_confidence.tolist(), strict=True))
    for position, paper in enumerate(intake.papers):
        topics = [
            topic | {"confidence": round(confidence[topic["title"]], 2)}
            for topic in _topics(paper, links.mentions(position))
            if every or topic["kind"] == "article" or confidence[topic["title"]] >= LIKELY_TERM
        ]
        if format == "json":
            print(json.dumps({"id": paper.id, "ids": paper.ids, "topics": topics}))
        else:
            print(one_line(f"[{paper.id}] {paper.title or paper.abstract[:80]}"))
            print("   ", one_line("; ".join(topic["title"] for topic in topics)) or "no topics")


def _topics(paper: Paper, mentions: list[Mention]) -> list[dict[str, Any]]:
    topics: dict[str, dict[str, Any]] = {}
    text = paper.text
    for title, kind, start, end in mentions:
        phrases = topics.setdefault(title, {"title": title, "kind": kind, "phrases": []})["phrases"]
        if end > start and text[start:end] not in phrases:
            phrases.append(text[start:end])
    return list(topics.values())
