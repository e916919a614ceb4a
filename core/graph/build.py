"""From a collection's links to its topic graph."""

from typing import TypeVar

from ..linking.links import Links
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .broader import settle_broader_fields
from .categories import add_parent_categories, drop_non_subjects
from .cycles import break_cycles
from .draft import Changes, Draft
from .evidence import gather_evidence
from .extension import extend_main_topic
from .finishing import finish
from .main_topic import choose_main_topic
from .mapping import drop_filler, map_papers
from .merging import merge_duplicates
from .placing import place_by_name
from .parents import trim_parents
from .relevance import drop_unrelated_categories
from .strays import drop_strays
from .subsumption import place_orphans
from .topic_graph import BuildStep, TopicGraph
from .wording import study_wording

Built = TypeVar("Built", Draft, TopicGraph)


def build_graph(
    links: Links, tokens: Tokens, encyclopedia: Encyclopedia | None, query: str = ""
) -> tuple[TopicGraph, tuple[BuildStep, ...]]:
    """The paper's five steps with the cleaning between them, and a report of each."""
    steps: list[BuildStep] = []

    def step(name: str, result: tuple[Built, Changes]) -> Built:
        built, changes = result
        topics = built.nodes if isinstance(built, Draft) else built.topics
        steps.append(BuildStep(name, len(topics), len(built.edges), tuple(changes)))
        return built

    draft = step("Map the papers to topics", map_papers(links, tokens, encyclopedia, query))
    draft = step("Drop filler", drop_filler(draft))
    if encyclopedia:
        draft = step("Add the parent categories", add_parent_categories(draft, encyclopedia))
    evidence = gather_evidence(draft, tokens, encyclopedia)
    if encyclopedia:
        wordings = study_wording(draft, links, tokens, encyclopedia)
        draft = step("Drop ordinary words and wrong senses", drop_strays(draft, wordings, evidence))
        draft = step("Drop categories that are not subjects", drop_non_subjects(draft, encyclopedia, query))
    draft = step("Merge duplicate topics", merge_duplicates(draft, links, tokens, encyclopedia))
    if encyclopedia:
        draft = step("Drop unrelated categories", drop_unrelated_categories(draft, evidence, query))
        draft = step("Break the cycles", break_cycles(draft))
        draft = step("Drop unrelated parents", trim_parents(draft, evidence, query))
    draft = step("Choose the main topic", choose_main_topic(draft, evidence.words, encyclopedia, query))
    if encyclopedia:
        draft = step(
            "Settle the broader fields", settle_broader_fields(draft, encyclopedia, links.paper_count)
        )
    draft = step("Place topics by their names", place_by_name(draft))
    graph = step("Place topics by their papers", place_orphans(finish(draft, links, evidence, query)))
    graph = step("Extend the main topic", extend_main_topic(graph, draft, encyclopedia))
    return graph, tuple(steps)
