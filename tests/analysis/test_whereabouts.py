from dataclasses import replace

import pytest

from tests.analysis.small_map import small_map
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.revise import WHOLE, View, revise
from topicscope.core.analysis.whereabouts import whereabouts

FRUIT = small_map(
    [["Fruit", "Lemon"], ["Fruit", "Lemon"], ["Fruit", "Lime"], ["Fruit", "Pear"]],
    [("Fruit", "Citrus"), ("Citrus", "Lemon"), ("Citrus", "Lime"), ("Fruit", "Pear")],
    years=[2001, 2002, 2003, 2004],
)


@pytest.mark.parametrize(
    ("name", "edits", "view", "answer", "holder"),
    [
        ("lemons", [], WHOLE, "Lemon is on the map.", "Lemon"),
        ("Lime", [Edit("hide", "Lime")], WHOLE, "You hid Lime.", "Lime"),
        ("Lime", [Edit("merge", "Lime", "Lemon")], WHOLE, "You merged Lime into Lemon.", "Lemon"),
        ("Lime", [Edit("rename", "Lime", "Green")], WHOLE, "You renamed Lime to Green.", "Lime"),
        (
            "Green",
            [Edit("rename", "Lime", "Green"), Edit("rename", "Lime", "Sour")],
            WHOLE,
            "to Sour.",
            "Lime",
        ),
        ("Pear", [Edit("exclude", papers=("p3",))], WHOLE, "Your edits took all the papers", None),
        ("Pear", [], View(years=(2001, 2002)), "Pear has no papers from 2001 to 2002.", None),
        ("Pear", [], View(("Citrus",)), "not under Citrus, which you opened", None),
        ("Pear", [Edit("exclude", papers=("p3",))], View(("Citrus",), (2001, 2004)), "Your edits took", None),
        ("Lime", [], View(("Citrus",), (2001, 2002)), "no papers from 2001", None),
        ("Turnip", [], WHOLE, "Turnip", None),
    ],
)
def test_a_name_is_traced_through_edits_and_views(name, edits, view, answer, holder):
    said, title = whereabouts(name, FRUIT, edits, revise(FRUIT, edits, view), size=5)
    assert answer in said
    assert title == holder


def test_a_topic_beyond_the_slider_says_when_it_joins():
    last = FRUIT.graph.topics[FRUIT.summary.sequence[-1]].name
    said, _ = whereabouts(last, FRUIT, [], FRUIT, size=2)
    assert said == f"{last} joins the map at {len(FRUIT.summary.sequence)} topics."


def test_a_wrong_meaning_is_named_as_the_cause():
    edits = [Edit("wrong_meaning", "Lime", "Lime juice")]
    assert (
        "You marked Lime as the wrong meaning"
        in whereabouts("Lime", FRUIT, edits, revise(FRUIT, edits), 5)[0]
    )


def test_a_name_that_building_merged_leads_to_its_topic():
    topics = tuple(
        replace(one, merged=("Citron",)) if one.title == "Lemon" else one for one in FRUIT.graph.topics
    )
    built = replace(FRUIT, graph=replace(FRUIT.graph, topics=topics))
    said, title = whereabouts("citron", built, [], built, size=5)
    assert (said, title) == (
        "citron was merged into Lemon when the map was built. Lemon is on the map.",
        "Lemon",
    )
