"""From a collection's links to its topic graph. Every step that can remove a topic is called from here."""

from dataclasses import replace

import numpy as np

from ..linking.links import Links
from ..text.tokens import Tokens
from ..themes.groups import cluster
from ..themes.space import PaperSpace, canonical_order
from ..wikipedia.provider import Encyclopedia
from .categories import add_parent_categories, drop_unused_categories
from .cycles import break_cycles
from .draft_graph import NO_PAGE, Changes, Draft, row_sizes
from .hierarchy import choose_parents, extend_main_topic
from .linked_topics import map_papers, places
from .main_topic import choose_main_topic
from .membership import MIN_PAPERS_FOR_LIKENESS, assign_papers
from .merging import merge_equal_titles, merge_synonyms
from .pairs import Pairs
from .salience import keep_salient, score_topics
from .scores import GraphScores, shipped_scores
from .theme_topics import name_themes
from .topic_graph import BuildStep, TopicGraph


def build_graph(
    links: Links,
    tokens: Tokens,
    space: PaperSpace,
    encyclopedia: Encyclopedia | None,
    query: str = "",
    scores: GraphScores | None = None,
    drafts: dict[str, Draft] | None = None,
) -> tuple[TopicGraph, tuple[BuildStep, ...]]:
    """The paper's five steps with the fitted scores between them, and a report of each.

    Fitting passes `drafts`, to be given the draft after each step.
    """
    scores, steps = scores or shipped_scores(), []
    order = canonical_order(tokens)
    space, room = space.of(order), places(links.paper_count)

    def step(name: str, result: tuple[Draft, Changes]) -> Draft:
        draft, changes = result
        steps.append(BuildStep(name, len(draft.topics), len(draft.edges), tuple(changes)))
        if drafts is not None:
            drafts[name] = draft
        return draft

    draft = step("Map the papers to topics", map_papers(links, tokens, order, space, encyclopedia))
    draft = step("Keep the best topics", keep_salient(score_topics(draft, space, scores.topic), room))
    if encyclopedia:
        draft = step("Add the parent categories", add_parent_categories(draft, space, encyclopedia))
    draft = step("Merge equal titles", merge_equal_titles(_defined(draft, encyclopedia), encyclopedia))
    draft = step("Break the cycles", break_cycles(draft))
    draft = step("Drop unused categories", drop_unused_categories(draft, space))
    draft = step("Keep the best categories", keep_salient(score_topics(draft, space, scores.topic), room))
    draft = step(
        "Find the papers about each topic", _without_empty(*assign_papers(draft, space, scores.member))
    )
    draft = step("Merge synonyms", merge_synonyms(draft, Pairs(draft, space, encyclopedia), scores.synonym))
    main, draft, changes = choose_main_topic(draft, encyclopedia, query)
    draft = step("Choose the main topic", (draft, changes))
    vectors = space.vectors if links.paper_count >= MIN_PAPERS_FOR_LIKENESS else space.vectors * 0
    pool = cluster(vectors, tokens.text_hashes[order])
    draft = step("Name the themes", name_themes(draft, pool, space, main))
    draft = step("Choose the parents", choose_parents(draft, Pairs(draft, space, encyclopedia), scores.edge))
    graph, changes = extend_main_topic(main, draft, query)
    steps.append(BuildStep("Extend the main topic", len(graph.topics), len(graph.edges), tuple(changes)))
    return replace(graph, direct=graph.direct[:, np.argsort(order)].sorted_indices()), tuple(steps)


def _defined(draft: Draft, encyclopedia: Encyclopedia | None) -> Draft:
    linked, topics = np.flatnonzero(draft.articles != NO_PAGE), list(draft.topics)
    if encyclopedia:
        for at, definition in zip(
            linked.tolist(), encyclopedia.definitions(draft.articles[linked]), strict=True
        ):
            topics[at] = replace(topics[at], definition=definition)
    return replace(draft, topics=topics)


def _without_empty(draft: Draft, changes: Changes) -> tuple[Draft, Changes]:
    is_empty = row_sizes(draft.members) == 0
    gone = [
        f"Dropped {draft.topics[at].title}: no paper is about it." for at in np.flatnonzero(is_empty).tolist()
    ]
    return draft.only(np.flatnonzero(~is_empty)), changes + gone
