import re
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.analysis.small_map import small_map
from topicscope.core.analysis.compare import compare
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.revise import View, revise
from topicscope.core.analysis.topic_names import papers_saying
from topicscope.core.papers.paper import Paper


def counts(first, second):
    return {row.topic.title: (row.counts, row.commoner_in) for row in compare(first, second)}


def with_abstracts(topic_map, abstracts):
    papers = (replace(paper, abstract=text) for paper, text in zip(topic_map.papers, abstracts, strict=True))
    return replace(topic_map, papers=tuple(papers))


def test_a_topic_is_counted_where_only_the_other_map_has_it():
    first = small_map([["Synthetic data"]] * 6 + [["Cause"]] * 14)
    second = with_abstracts(small_map([["Bias"]] * 20), ["Bias in synthetic-data."] * 7 + ["Bias."] * 13)
    assert counts(first, second) == {
        "Synthetic data": ((6, 7), None), "Cause": ((14, 0), 0), "Bias": ((0, 20), 1),
    }  # fmt: skip


def linked_by(phrase, title):
    """A map of one paper, in which a phrase is linked to a topic."""
    topic_map = with_abstracts(small_map([[title]]), [phrase])
    span = re.search(phrase, topic_map.papers[0].text).span()
    start, end = (np.array([place], np.int32) for place in span)
    return replace(topic_map, links=replace(topic_map.links, start=start, end=end))


def test_a_lone_everyday_word_is_no_name():
    court = with_abstracts(small_map([["Law"]] * 2), ["Law and a fair trial.", "Clinical trials."])
    assert counts(linked_by("trial", "Clinical trial"), court)["Clinical trial"][0] == (0, 1)


def test_a_phrase_linked_in_one_collection_is_a_name_in_both():
    first = linked_by("Strigiformes", "Owl (bird)")
    second = with_abstracts(small_map([["Cod"]] * 3), ["On strigiformes.", "Owls, strigiformes.", "Cod."])
    (owl,) = [row for row in compare(first, second) if row.topic.title == "Owl (bird)"]
    assert (owl.names, owl.counts) == (("Strigiformes", "Owl"), (1, 2))


def test_excluded_papers_count_nowhere():
    birds = revise(small_map([["Owl"]] * 3 + [["Fish"]] * 2), [Edit("exclude", papers=("p0",))])
    rows = {row.topic.title: row.shares for row in compare(birds, small_map([["Fish"]]))}
    assert rows == {"Owl": (0.5, 0), "Fish": (0.5, 1)}


def test_swapping_the_collections_only_swaps_the_counts(example_map):
    early, late = (revise(example_map, view=View(years=years)) for years in ((2000, 2020), (2021, 2030)))
    forth = {row.topic: (row.names, row.counts) for row in compare(early, late)}
    assert len(forth) > 10
    assert forth == {row.topic: (row.names, row.counts[::-1]) for row in compare(late, early)}


def test_a_small_difference_is_not_claimed():
    one, other = small_map([["Owl"]] * 3 + [["Fish"]] * 2), small_map([["Owl"]] * 2 + [["Fish"]] * 3)
    assert [row.commoner_in for row in compare(one, other)] == [None, None]


def test_a_record_that_came_with_topics_says_them():
    assert papers_saying(["Owl"], [Paper(("1",), topics=("Cod", "Owl"))]).nnz == 1


WORDS = st.sampled_from(["owl", "cod", "eel"])


@given(
    st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), min_size=1),
    st.lists(st.lists(WORDS | st.just(",")).map(" ".join)),
)
def test_finding_names_equals_searching_each_text(names, texts):
    papers = [Paper((str(number),), "Title", text) for number, text in enumerate(texts)]
    assert papers_saying(names, papers).toarray().tolist() == [
        [name in text for text in texts] for name in names
    ]
