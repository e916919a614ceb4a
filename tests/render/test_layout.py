from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.render.maps import fruit_map, make_map, random_map
from topicscope.core.render.card_text import PADDING, card_text, text_width
from topicscope.core.render.layout import PANE, lay_out
from topicscope.core.render.rows import SMALLEST_SCALE


@pytest.fixture(scope="module", params=range(8))
def laid_out(request):
    topic_map = random_map(request.param)
    return topic_map.summary, lay_out(topic_map.graph, topic_map.summary)


def spans(layout, frame):
    """The column, top and bottom of each card."""
    heights = [layout.names[topic][card.shape].height for topic, card in enumerate(frame.cards)]
    return [
        (card.column, card.y - h / 2, card.y + h / 2) for card, h in zip(frame.cards, heights, strict=True)
    ]


def test_cards_hold_their_labels_and_stay_apart_inside_the_frame(laid_out):
    _, layout = laid_out
    for size, frame in enumerate(layout.frames, 1):
        assert len(frame.cards) == size
        assert all(
            layout.names[t][c.shape].width <= frame.widths[c.column] for t, c in enumerate(frame.cards)
        )
        assert all(
            left + width < after
            for left, width, after in zip(frame.lefts, frame.widths, frame.lefts[1:], strict=False)
        )
        boxes = sorted(spans(layout, frame))
        assert all(top > -0.2 and bottom < frame.height + 0.2 for _, top, bottom in boxes)
        assert all(one[0] < other[0] or one[2] < other[1] for one, other in pairwise(boxes))


def test_each_edge_is_an_unbroken_line_from_parent_rightwards_to_child(laid_out):
    summary, layout = laid_out
    for size, frame in enumerate(layout.frames, 1):
        edges = summary.edges_at(size)
        drawn = {(line.parent, child) for line in frame.lines for child in line.children}
        assert drawn == {(edge.parent, edge.child) for edge in edges}
        for edge in edges:
            path = sorted(
                line for line in frame.lines if line.parent == edge.parent and edge.child in line.children
            )
            parent, child = frame.cards[edge.parent], frame.cards[edge.child]
            assert [line.column for line in path] == list(range(parent.column, child.column))
            assert [line.start_y for line in path] + [child.y] == [parent.y] + [line.end_y for line in path]
            assert path[-1].is_extension == edge.is_extension


def test_no_line_runs_through_a_card(laid_out):
    _, layout = laid_out
    for frame in layout.frames:
        boxes = spans(layout, frame)
        for line in frame.lines:
            crossed = [(top, bottom) for column, top, bottom in boxes if column == line.column + 1]
            assert any(top <= line.end_y <= bottom for top, bottom in crossed) != line.is_lane


def test_topics_that_share_a_column_never_swap_places(laid_out):
    _, layout = laid_out
    is_above = {}
    for frame in layout.frames:
        for (one, first), (other, second) in combinations(enumerate(frame.cards), 2):
            if first.column == second.column:
                assert is_above.setdefault((one, other), first.y < second.y) == (first.y < second.y)


@pytest.mark.parametrize("edges", [[], [(0, child) for child in range(1, 50)]], ids=["strays", "one parent"])
def test_fifty_siblings_wrap_into_columns_that_fit_the_pane(edges):
    topic_map = make_map([f"Ordinary topic name {n}" for n in range(50)], edges, fruit_map().papers)
    frame = lay_out(topic_map.graph, topic_map.summary).frames[-1]
    assert frame.width <= PANE[0] and frame.height <= PANE[1] / SMALLEST_SCALE + 10


def test_a_tree_has_a_column_for_each_level_and_parents_level_with_their_children():
    edges = [(0, branch) for branch in range(1, 11)] + [(leaf % 9 + 1, leaf) for leaf in range(11, 50)]
    topic_map = make_map([f"Topic {n}." for n in range(50)], edges, fruit_map().papers)
    cards = lay_out(topic_map.graph, topic_map.summary).frames[-1].cards
    assert [card.column for card in cards] == [0] + [1] * 10 + [2] * 39
    for parent in range(10):
        heights = [cards[child].y for above, child in edges if above == parent]
        assert cards[parent].y == pytest.approx((min(heights) + max(heights)) / 2, abs=0.2)
    branches = sorted(cards[1:10], key=lambda card: card.y)
    assert all(one.hue != other.hue for one, other in pairwise(branches))


def test_a_branch_has_a_colour_of_its_own():
    topic_map = fruit_map()
    fruit, lemon, citrus, storage, soil = lay_out(topic_map.graph, topic_map.summary).frames[-1].cards
    assert lemon.hue == citrus.hue and fruit.hue == storage.hue
    assert len({fruit.hue, citrus.hue, soil.hue}) == 3


def test_a_label_breaks_into_even_lines():
    assert card_text("Markov chain Monte Carlo", 5, 110).lines == ("Markov chain", "Monte Carlo")


@given(st.text(max_size=300), st.integers(0, 50_000), st.sampled_from([76, 190]))
def test_any_name_makes_a_card_of_bounded_size(name, count, wrap):
    label = card_text(name, count, wrap)
    assert max(map(text_width, label.lines)) + 2 * PADDING < label.width < 300
    assert len(label.lines) <= 4
