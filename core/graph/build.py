"""From a collection's links to its topic graph."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..linking.links import Links
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .categories import add_parent_categories, drop_non_subjects
from .cycles import break_cycles
from .draft import NO_PAGE, Changes, Draft, Node
from .extension import extend_main_topic
from .main_topic import field_scores
from .mapping import drop_filler, map_papers
from .merging import merge_duplicates
from .parents import trim_parents
from .relevance import drop_unrelated_categories
from .strays import drop_strays
from .subsumption import place_phrases
from .ties import find_ties
from .title_words import title_share
from .topic_graph import BuildStep, Topic, TopicGraph, relation

Built = TypeVar("Built", Draft, TopicGraph)


def build_graph(
    links: Links, tokens: Tokens, encyclopedia: Encyclopedia | None, query: str = ""
) -> tuple[TopicGraph, tuple[BuildStep, ...]]:
    """The paper's five steps with the cleaning between them, and a report of each."""
    steps = []

    def step(name: str, result: tuple[Built, Changes]) -> Built:
        built, changes = result
        topics = built.nodes if isinstance(built, Draft) else built.topics
        steps.append(BuildStep(name, len(topics), len(built.edges), tuple(changes)))
        return built

    draft = step("Map the papers to topics", map_papers(links, encyclopedia))
    draft = step("Drop filler", drop_filler(draft, query))
    if encyclopedia:
        draft = step("Add the parent categories", add_parent_categories(draft, encyclopedia))
        ties = find_ties(draft, encyclopedia)
        draft = step(
            "Drop ordinary words and wrong senses",
            drop_strays(draft, links, tokens, encyclopedia, ties, query),
        )
        draft = step("Drop categories that are not subjects", drop_non_subjects(draft, query))
    draft = step("Merge duplicate topics", merge_duplicates(draft))
    if encyclopedia:
        draft = step("Drop unrelated categories", drop_unrelated_categories(draft, ties, tokens))
    draft = step("Break the cycles", break_cycles(draft))
    if encyclopedia:
        draft = step("Trim the parents of large topics", trim_parents(draft, ties, links.paper_count))

    nodes = list(draft.nodes.values())
    graph = _topic_graph(draft, links, tokens, encyclopedia, query)
    graph = step("Place the phrases", place_phrases(graph))
    graph = step(
        "Extend the main topic", extend_main_topic(graph, _linked_from_main(graph, nodes, encyclopedia))
    )
    return graph, tuple(steps)


def _topic_graph(
    draft: Draft, links: Links, tokens: Tokens, encyclopedia: Encyclopedia | None, query: str
) -> TopicGraph:
    nodes = list(draft.nodes.values())
    pages = [node.article for node in nodes if node.article != NO_PAGE]
    definitions = (
        dict(zip(pages, encyclopedia.definitions(np.array(pages, np.int64)), strict=True))
        if encyclopedia
        else {}
    )
    position = {name: at for at, name in enumerate(draft.nodes)}
    feeds = relation(
        [at for at, node in enumerate(nodes) for _ in node.linked],
        [topic for node in nodes for topic in node.linked],
        (len(nodes), len(links.titles)),
    )
    graph = TopicGraph(
        topics=tuple(
            Topic(node.title, node.kind, node.merged, definitions.get(node.article, "")) for node in nodes
        ),
        edges=tuple(sorted((position[parent], position[child]) for parent, child in draft.edges)),
        direct=(feeds @ links.matrix.T).sorted_indices(),
        query=query,
        title_share=title_share([node.title for node in nodes], tokens),
    )
    return replace(graph, main_topic=int(field_scores(graph).argmax())) if nodes else graph


def _linked_from_main(graph: TopicGraph, nodes: list[Node], encyclopedia: Encyclopedia | None) -> list[int]:
    if not encyclopedia or graph.main_topic is None or nodes[graph.main_topic].article == NO_PAGE:
        return []
    targets = set(encyclopedia.links_out(np.array([nodes[graph.main_topic].article])).indices.tolist())
    return [at for at, node in enumerate(nodes) if node.article in targets]
