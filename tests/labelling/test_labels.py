import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.analysis.small_map import small_map, summary_names
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.revise import View, revise
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.files import GraphFile, graph_to_json
from topicscope.core.library.collections import add_edit, delete_collection, save_collection
from topicscope.core.library.label import Label
from topicscope.core.library.label_files import export_labels, import_labels
from topicscope.core.library.labels import change_label, finished_labels, list_tasks, task_graph
from topicscope.core.training.agreement import agreement

ZOO = small_map([["Owl"], ["Owl", "Night"], ["Fish"], ["Cod"]], edges=[("Animal", "Owl"), ("Animal", "Fish")])


def finish(id, annotator, titles, **more):
    label = Label(annotator, tuple(titles), "finished", len(titles), **more)
    change_label(id, annotator, lambda _: label)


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
    (task,) = list_tasks()
    assert [label.sequence for label in task.labels] == [("Owl",), ("Owl",)]
    assert task_graph(id).graph.topics == ZOO.graph.topics


def test_an_unknown_topic_is_named():
    with pytest.raises(TopicScopeError, match="“Dodo” is not a topic"):
        change_label(save_collection(ZOO), "A", lambda label: label.added("Dodo"))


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


def test_labels_travel_as_graph_files(tmp_path, monkeypatch):
    id = save_collection(ZOO)
    finish(id, "A", ["Animal", "Owl"], suggestions=True, note="Hard", absent="Dodo")
    finish(id, "B", ["Animal", "Fish"])
    change_label(id, "C", lambda label: label.added("Cod"))
    (task,), packed = list_tasks(), export_labels(list_tasks())
    archive = zipfile.ZipFile(io.BytesIO(packed))
    first = json.loads(archive.read(archive.namelist()[0]))
    assert (first["version"], first["annotator"], first["suggestions"], first["sequence"]) == (
        1,
        "A",
        True,
        [0, 1],
    )

    monkeypatch.setenv("TOPICSCOPE_HOME", str(tmp_path / "other"))
    import_labels([("labels.zip", packed)])
    import_labels([("labels.zip", packed)])
    (imported,) = list_tasks()
    assert list(imported.labels) == task.finished
    assert len({label.collection for label in finished_labels()}) == 1


def graph_file(sequence):
    return ("zoo.json", json.dumps(graph_to_json(GraphFile(ZOO.graph, ZOO.papers, sequence))).encode())


def test_an_import_never_replaces_a_label():
    import_labels([graph_file((0, 1))])
    assert "was left out" in import_labels([graph_file((0, 2))])[1]
    assert [label.sequence for label in list_tasks()[0].labels] == [("Animal", "Owl")]


def test_one_bad_file_stops_the_whole_import():
    with pytest.raises(TopicScopeError, match="names topic 99"):
        import_labels([graph_file((0, 1)), graph_file((0, 99))])
    assert list_tasks() == []


def test_the_authors_graphs_import(shared):
    assert import_labels([shared / "summaries" / "labelled"]) == ["Imported 10 graphs and 10 labels."]
    assert {len(label.sequence) for label in finished_labels()} == {8}


def test_training_from_the_command_line(cli, example_map):
    assert "at least 2 different collections" in cli("train").err
    for years in ((2012, 2019), (2020, 2026)):
        part = revise(example_map, view=View(years=years))
        id = save_collection(replace(part, provenance=replace(part.provenance, name=str(years))))
        finish(id, "A", summary_names(part)[:4])
    trained = cli("train", "--use")
    assert (trained.status, "precision@4" in trained.out) == (0, True)
    assert "* Model 1" in cli("models", "list").out
    assert "already there" in cli("train", "--name", "model 1").err
    cli("models", "use")
    assert "  Model 1" in cli("models", "list").out
