"""The default method, on the example."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from topicscope import find_missing
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.revise import revise
from topicscope.core.example import example_papers, example_provider
from topicscope.core.graph.find_topic import find_topic
from topicscope.core.missing import neighbours
from topicscope.core.missing.advice import TABLE_HEADER, table_rows
from topicscope.core.missing.advisor import METHODS, Advisor
from topicscope.core.missing.concepts import Concepts
from topicscope.core.missing.overview import PRESENT, grid_of


def titles(advice):
    return [suggestion.title for suggestion in advice.missing]


@pytest.fixture(scope="module")
def advisor(example_map):
    return Advisor(example_map, provider=example_provider())


@pytest.fixture(scope="module")
def everything(advisor):
    return advisor.advise()


@pytest.fixture(scope="module")
def on_the_map(example_map, everything):
    """Two topics of the graph that some paper lacks."""
    suggested = dict.fromkeys(title for advice in everything for title in titles(advice))
    return [title for title in suggested if find_topic(example_map.graph, title) is not None][:2]


def test_the_order_of_the_papers_does_not_matter():
    papers = example_papers()
    one, other = (
        {advice.paper.id: titles(advice) for advice in find_missing(order, example_provider())}
        for order in (papers, random.Random(0).sample(papers, len(papers)))
    )
    assert one == other


def test_one_paper_gets_the_list_that_it_has_among_all(advisor, everything):
    assert advisor.advise(papers=[7, 3]) == [everything[7], everything[3]]


def test_no_paper_is_told_what_it_says_or_of_a_broader_field(example_map, everything):
    graph = example_map.graph
    assert sum(bool(advice.missing) for advice in everything) > len(everything) / 2
    for position, advice in enumerate(everything):
        assert set(advice.present).isdisjoint(titles(advice))
        for title in titles(advice):
            assert f" {title.lower()}" not in advice.paper.text.lower()
            topic = find_topic(graph, title)
            subtopics = [
                child for parent, child in set(graph.edges) - graph.extension_edges if parent == topic
            ]
            assert not any(
                position in graph.papers_of(child)
                for child in subtopics
                if graph.topics[child].title in advice.present
            )


def test_each_case_is_true_by_the_likeness_that_the_map_uses(example_map, advisor, everything):
    concepts, likeness = advisor.concepts, example_map.space.likeness(example_map.space)
    np.fill_diagonal(likeness, -1)
    for position, advice in enumerate(everything):
        for suggestion in advice.missing:
            count, among = map(int, re.findall(r"\d+", suggestion.reason))
            closest = np.argsort(-likeness[position])[:among]
            has_it = concepts.mentioned.toarray()[closest, concepts.columns([suggestion.title])[0]]
            holders = [example_map.papers[paper] for paper in closest[has_it]]
            assert count == len(holders) >= 2
            assert list(suggestion.discussed_in) == holders[:3]
            assert suggestion.phrase in suggestion.sentence
            assert suggestion.sentence.strip("…") in holders[0].text


def test_searching_by_cells_finds_most_true_neighbours(example_map, monkeypatch):
    space = example_map.space
    themselves = [[position] for position in range(len(example_map.papers))]
    exact = neighbours.TextSearch(space).nearest(space, themselves).documents[:, :3]
    monkeypatch.setattr(neighbours, "_POOL", 25)
    monkeypatch.setattr(neighbours, "_PAPERS_PER_CELL", 5)
    rough = neighbours.TextSearch(space).nearest(space, themselves).documents[:, :3]
    assert np.mean([np.isin(one, other).mean() for one, other in zip(exact, rough, strict=True)]) > 0.8
    assert not (rough == np.array(themselves)).any()


@pytest.mark.parametrize("method", METHODS)
def test_a_hidden_topic_is_never_suggested(example_map, method):
    title = next(
        title
        for advice in Advisor(example_map, method=method).advise()
        for title in titles(advice)
        if find_topic(example_map.graph, title) is not None
    )
    for advice in Advisor(revise(example_map, [Edit("hide", title)]), method=method).advise():
        assert title not in (*titles(advice), *advice.present, *advice.implied)


@pytest.mark.parametrize("against_another_map", [False, True])
def test_the_table_follows_renames_and_merges(example_map, on_the_map, against_another_map):
    renamed, merged = on_the_map
    background = example_map if against_another_map else None

    def names(edit):
        rows = table_rows(Advisor(revise(example_map, [edit]), background).advise())
        return {row[TABLE_HEADER.index("missing topic")] for row in rows}

    after_renaming = names(Edit("rename", renamed, "My own name"))
    assert "My own name" in after_renaming
    assert renamed not in after_renaming
    assert merged not in names(Edit("merge", merged, renamed))


def test_the_heat_map_agrees_with_the_lists(everything):
    grid = grid_of(everything)
    for title, ranks in zip(grid.titles, grid.ranks.tolist(), strict=True):
        for position, rank in zip(grid.order, ranks, strict=True):
            missing = titles(everything[position])
            assert max(rank, 0) == (missing.index(title) + 1 if title in missing else 0)
            assert rank == PRESENT or title not in everything[position].present


def test_a_topic_that_is_only_related_is_not_implied(example_map):
    graph = example_map.graph
    related = replace(example_map, graph=replace(graph, extension_edges=frozenset(graph.edges)))
    assert Concepts(example_map, example_map).broader.nnz > 0
    assert Concepts(related, related).broader.nnz == 0
