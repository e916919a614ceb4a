from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.labelling.zoo import ZOO, finish
from topicscope.core.analysis.edit import Edit
from topicscope.core.errors import TopicScopeError
from topicscope.core.library import labels
from topicscope.core.library.collections import add_edit, delete_collection, save_collection
from topicscope.core.library.label import Label
from topicscope.core.library.labels import change_label, list_tasks, task_graph
from topicscope.core.summary.grow import grow
from topicscope.core.training.agreement import agreement


def test_every_change_to_a_sequence_can_be_undone():
    steps = [Label("A")]
    for change in (
        lambda label: label.added("a"), lambda label: label.added("b"), lambda label: label.added("c"),
        lambda label: label.moved("c", -1), lambda label: label.removed("a"),
    ):  # fmt: skip
        steps.append(change(steps[-1]))
    assert steps[-1].sequence == ("c", "b")
    assert [step.undone() for step in steps[1:]] == steps[:-1]


def test_a_sequence_takes_no_repeats_and_finishes_only_when_full():
    label = Label("A").resized(2).added("a").added("a")
    with pytest.raises(TopicScopeError, match="1 of its 2 topics"):
        label.finished()
    done = label.added("b").added("c").finished()
    assert done.sequence == ("a", "b")
    assert done.removed("a") == done.undone() == done.skipped() == done


def test_everyone_labels_the_graph_as_it_was_frozen_and_labels_outlive_the_collection():
    id = save_collection(ZOO)
    change_label(id, "A", lambda label: label.added("Owl"))
    add_edit(id, Edit("merge", "Owl", "Fish"))
    change_label(id, "B", lambda label: label.added("Owl"))
    delete_collection(id)
    labels._frozen_graph.cache_clear()  # as after a restart
    (task,) = list_tasks()
    assert [label.sequence for label in task.labels] == [("Owl",), ("Owl",)]
    assert (task_graph(id).graph.topics, task_graph(id).papers) == (ZOO.graph.topics, ZOO.papers)


def test_a_model_sees_the_frozen_graph_as_it_saw_the_collections(example_map):
    id = save_collection(example_map)
    change_label(id, "A", lambda label: label.noted("note", "", "Begun"))
    labels._frozen_graph.cache_clear()
    assert grow(task_graph(id).graph).sequence == grow(example_map.graph).sequence


def test_the_frozen_papers_are_those_left_after_exclusions():
    id = save_collection(ZOO, [Edit("exclude", papers=("p1",))])
    change_label(id, "A", lambda label: label.added("Owl"))
    labels._frozen_graph.cache_clear()
    assert task_graph(id).papers == (ZOO.papers[0], *ZOO.papers[2:])


@pytest.mark.parametrize(
    "change", [Label.skipped, Label.undone, lambda label: replace(label, suggestions=True)]
)
def test_passing_through_a_collection_does_not_freeze_it(change):
    id = save_collection(ZOO)
    change_label(id, "A", change)
    add_edit(id, Edit("merge", "Owl", "Fish"))
    assert "Owl" not in [topic.title for topic in task_graph(id).graph.topics]


def test_a_change_that_changes_nothing_stores_nothing():
    change_label(save_collection(ZOO), "A", lambda label: label.noted("note", "", ""))
    assert list_tasks()[0].labels == ()


def test_an_action_sent_twice_is_applied_once():
    id = save_collection(ZOO)
    for title in ("Animal", "Owl"):
        change_label(id, "A", lambda label, title=title: label.added(title))
    for _ in range(2):
        change_label(id, "A", Label.undone, action_id="1-2-3")
    assert list_tasks()[0].label_by("A").sequence == ("Animal",)


@pytest.mark.parametrize(
    ("stored", "old", "new", "kept"),
    [
        ("Hard", "Hard", "", ""),
        ("Saved elsewhere", "Stale", "Typed", "Saved elsewhere / Typed"),
        ("Saved elsewhere", "Stale", "", "Saved elsewhere"),
        ("Saved elsewhere / Typ", "Typ", "Typed", "Saved elsewhere / Typed"),
    ],
)
def test_a_note_replaces_only_what_its_writer_saw(stored, old, new, kept):
    assert Label("A", note=stored).noted("note", old, new).note == kept


def test_an_unknown_topic_is_named_and_freezes_nothing():
    with pytest.raises(TopicScopeError, match="“Dodo” is not a topic"):
        change_label(save_collection(ZOO), "A", lambda label: label.added("Dodo"))
    assert not list_tasks()[0].is_frozen


def test_people_and_tabs_at_once_lose_nothing():
    id, titles = save_collection(ZOO), [topic.title for topic in ZOO.graph.topics]
    actions = [(name, title) for title in titles for name in ("First  person", "Second person")]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda action: change_label(id, action[0], lambda one: one.added(action[1])), actions))
    (task,) = list_tasks()
    assert [set(task.label_by(name).sequence) for name in ("first person", "Second person")] == [
        set(titles)
    ] * 2


def test_agreement_is_shared_topics_and_match():
    labels = [Label("A", ("Animal", "Owl")), Label("B", ("Animal", "Night", "Fish"))]
    assert agreement(ZOO.graph, labels) == pytest.approx((0.5, (1.1 + 0.5) / 2 / 1.1))


def test_a_label_reopened_after_seeing_others_does_not_raise_agreement():
    id = save_collection(ZOO)
    finish(id, "A", ["Animal", "Owl"])
    finish(id, "B", ["Animal", "Fish"])
    change_label(id, "B", lambda label: label.reopened(True).removed("Fish").added("Owl").finished())
    (task,) = list_tasks()
    assert task.label_by("B").sequence == ("Animal", "Owl")
    assert agreement(ZOO.graph, task.finished)[0] == 0.5
