import random
from dataclasses import replace
from statistics import mean

import pytest

from tests.analysis.small_map import papers_by_topic, small_map, summary_names
from topicscope.core.analysis.edit import Edit, OwnTopic
from topicscope.core.analysis.own_topics import doubtful_papers, outside_scheme
from topicscope.core.analysis.revise import THEMES_AFTER_A_SCHEME, View, revise
from topicscope.core.papers.paper import Paper

SUBJECTS = {
    "owl": "nocturnal feather talon prey roost hoot barn mouse",
    "salmon": "river spawn gill upstream fishery trout dam roe",
    "bee": "hive pollen nectar honey queen swarm wax colony",
}


def field(size):
    """Papers on three subjects in turn. Every third paper on a subject does not name it."""
    choose, papers = random.Random(0), []
    for row in range(size):
        subject, words = list(SUBJECTS.items())[row % 3]
        title = choose.choice(words.split()) if row // 3 % 3 == 0 else subject
        abstract = " ".join([*choose.sample(words.split(), 5), "outcomes" if row % 2 else ""])
        papers.append(Paper((f"p{row}",), title, abstract, 2000 + row % 3))
    built = small_map(
        [["Animal"], ["Fish"], ["Insect"]] * (size // 3), [("Animal", "Fish"), ("Animal", "Insect")]
    )
    return replace(built, papers=tuple(papers))


FIELD = field(36)
OWLS, SALMON, BEES = ({paper.id for paper in FIELD.papers[first::3]} for first in range(3))


def own(*topics):
    return Edit("own", scheme=topics)


@pytest.mark.parametrize("size", [36, 900])
@pytest.mark.parametrize("topic", [OwnTopic("Owls"), OwnTopic("Mine", papers=("p0", "p3", "p6"))])
def test_a_name_or_a_few_papers_find_the_others(topic, size):
    built = field(size)
    found = papers_by_topic(revise(built, [own(topic)]))[topic.name]
    owls = {paper.id for paper in built.papers[::3]}
    assert found <= owls and len(found) > 0.4 * len(owls)


def test_a_broader_topic_holds_the_narrower_one():
    narrow, broad = (
        papers_by_topic(revise(FIELD, [own(OwnTopic("Owls", breadth=step))])) for step in (-2, 2)
    )
    assert narrow["Owls"] < broad["Owls"] <= OWLS


def test_papers_that_are_only_like_the_members_are_doubtful():
    edits = [own(OwnTopic("Owls"))]
    left_out = {id for id, is_member in doubtful_papers(FIELD, edits, "Owls") if not is_member}
    assert left_out and left_out <= OWLS - papers_by_topic(revise(FIELD, edits))["Owls"]


def test_a_search_gives_its_matches_and_suggests_similar_papers():
    edits = [own(OwnTopic("Mine", query="owl"))]
    named = {paper.id for paper in FIELD.papers if paper.title == "owl"}
    assert papers_by_topic(revise(FIELD, edits))["Mine"] == named
    assert set(doubtful_papers(FIELD, edits, "Mine")) == {(id, False) for id in OWLS - named}


def test_decisions_hold_when_the_topic_is_defined_again():
    edits = [own(OwnTopic("Mine", query="owl")), Edit("add", "Mine", papers=("p0",))]
    edits += [Edit("reject", "Mine", papers=("p3",)), own(OwnTopic("Mine", query="owl OR bee"))]
    found = papers_by_topic(revise(FIELD, edits))["Mine"]
    assert {"p0", "p5", "p6"} <= found and "p3" not in found
    assert "p0" not in dict(doubtful_papers(FIELD, edits, "Mine"))


@pytest.mark.parametrize(
    "topic", [OwnTopic("Medieval poetry"), OwnTopic("River cruises"), OwnTopic("Cats", query="cat")]
)
def test_a_topic_that_matches_nothing_stays_and_says_so(topic):
    edited = revise(FIELD, [own(topic)], View(years=(2000, 2001)))
    shown = edited.graph.topics[edited.summary.sequence[1]]
    assert (shown.name, papers_by_topic(edited)[topic.name]) == (topic.name, set())
    assert shown.definition.startswith("No paper matches")


def test_a_letter_or_number_tells_names_apart():
    titles = {"owl": "Type 1 owl", "bee": "Type 2 owl"}
    papers = tuple(replace(paper, title=titles.get(paper.title, paper.title)) for paper in FIELD.papers)
    found = papers_by_topic(revise(replace(FIELD, papers=papers), [own(*map(OwnTopic, titles.values()))]))
    assert len(found["Type 1 owl"] & OWLS) >= 8 > len(found["Type 1 owl"] & BEES)
    assert len(found["Type 2 owl"] & BEES) >= 8 > len(found["Type 2 owl"] & OWLS)


def test_a_name_in_every_title_takes_every_paper():
    papers = tuple(replace(paper, title=f"Ecology of the {paper.title}") for paper in FIELD.papers)
    found = papers_by_topic(revise(replace(FIELD, papers=papers), [own(OwnTopic("Ecology"))]))
    assert len(found["Ecology"]) == len(papers)


def test_a_word_of_one_paper_is_found():
    papers = (replace(FIELD.papers[0], title="Tyto"), *FIELD.papers[1:])
    assert "p0" in papers_by_topic(revise(replace(FIELD, papers=papers), [own(OwnTopic("Tyto"))]))["Tyto"]


def test_a_parent_is_a_heading_unless_its_name_goes_with_its_subtopics():
    scheme = own(
        OwnTopic("Outcomes"), OwnTopic("Bees", "Outcomes"), OwnTopic("Owls"), OwnTopic("Barn", "Owls", "barn")
    )
    edited = revise(FIELD, [scheme])
    assert summary_names(edited)[1:5] == ["Outcomes", "Bees", "Owls", "Barn"]
    found = papers_by_topic(edited)
    assert found["Outcomes"] == found["Bees"] <= BEES and found["Barn"] < found["Owls"] <= OWLS
    outside = {edited.papers[row].id for row in outside_scheme(edited)}
    assert outside == (OWLS | SALMON | BEES) - found["Bees"] - found["Owls"]


@pytest.mark.parametrize(("name", "first"), [("fish", "Animal"), ("Animal", "All papers")])
def test_an_own_topic_takes_the_place_of_its_namesake(name, first):
    edited = revise(FIELD, [Edit("hide", "Fish"), own(OwnTopic(name, query="hive"))])
    assert summary_names(edited)[:2] == [first, name]
    assert [topic.kind for topic in edited.graph.topics if topic.title.lower() == name.lower()] == ["own"]
    assert papers_by_topic(edited)[name] <= BEES


def test_the_slider_goes_on_after_a_long_scheme(example_map):
    names = [f"Zzz{number}" for number in range(60)]
    shown = summary_names(revise(example_map, [own(*map(OwnTopic, names))]))
    assert shown[1:61] == names and len(shown) == 61 + THEMES_AFTER_A_SCHEME


def test_an_opened_topic_starts_with_the_own_topics_under_it():
    edits = [own(OwnTopic("Owls"), OwnTopic("Dams", "Fish", "dam"))]
    opened = revise(FIELD, edits, View(("Fish",)))
    assert summary_names(opened)[:2] == ["Fish", "Dams"] and "Owls" not in summary_names(opened)


def test_names_agree_with_people_s_groups_of_held_out_sources(shared):
    from topicscope.core.training.own_topics import held_out_models, read_cases, scores

    cases = read_cases(shared / "themes")["name"]
    assert mean(scores(cases, held_out_models(cases)).values()) >= 0.46
