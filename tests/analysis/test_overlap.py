from tests.analysis.small_map import small_map
from topicscope.core.analysis.edit import Edit, OwnTopic
from topicscope.core.analysis.overlap import branches, default_axes, overlap, shared_papers
from topicscope.core.analysis.revise import revise

TOPICS = ["Aspirin", "Rest", "Pain", "Sleep"]
EDGES = [("Trial", title) for title in TOPICS]


def trials(times):
    pairs = [["Aspirin", "Pain"]] * 4 + [["Rest", "Sleep"]] * 3 + [["Rest", "Pain"]] * 3
    return small_map(pairs * times, EDGES)


def test_counts_and_gaps():
    graph = trials(20).graph
    table = overlap(graph, [1, 2], [3, 4, 0])
    assert table.counts.tolist() == [[80, 0, 80], [60, 60, 120]]
    assert table.expected[0, 1] == 80 * 60 / 200
    assert table.is_rare.tolist() == [[False, True, False], [False, False, False]]
    assert table.is_nested.tolist() == [[False, False, True]] * 2
    assert shared_papers(graph, 2, 3)[:4].tolist() == [7, 8, 9, 17]


def test_a_gap_among_few_papers_is_not_claimed():
    assert not overlap(trials(1).graph, [1, 2], [3, 4]).is_rare.any()


def test_two_branches_of_a_scheme_are_the_axes():
    built, parents = trials(2), ["Treatment", "Treatment", "Outcome", "Outcome"]
    assert default_axes(built, 8) == (0, 0) and default_axes(built, 2) is None
    scheme = (
        OwnTopic("Treatment"),
        OwnTopic("Outcome"),
        *map(OwnTopic, TOPICS, parents, TOPICS, strict=False),
    )
    edited = revise(built, [Edit("own", scheme=scheme)])
    axes = [branches(edited, 2)[branch] for branch in default_axes(edited, 2)]
    assert [[edited.graph.topics[topic].name for topic in axis] for axis in axes] == [TOPICS[:2], TOPICS[2:]]
