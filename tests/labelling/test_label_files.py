import io
import json
import zipfile
from dataclasses import replace

import pytest

from tests.labelling.zoo import ZOO, finish, named
from topicscope.core.analysis.edit import Edit
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.graph_files import GraphFile, graph_to_json
from topicscope.core.library.collections import add_edit, save_collection
from topicscope.core.library.label_files import export_labels, import_labels
from topicscope.core.library.labels import change_label, list_tasks, task_graph
from topicscope.core.library.opening import export_collection, import_collection

NAME = "Zoo: Für Ana"


@pytest.fixture
def labelled():
    id = save_collection(named(ZOO, NAME))
    finish(id, "A", ["Animal", "Owl"], suggestions=True, note="Hard", absent="Dodo")
    finish(id, "B", ["Animal", "Fish"], independent=("Animal", "Cod"))
    change_label(id, "C", lambda label: label.added("Cod"))
    return list_tasks()[0]


@pytest.fixture
def move_home(tmp_path, monkeypatch):
    return lambda: monkeypatch.setenv("TOPICSCOPE_HOME", str(tmp_path / "other"))


def graph_file(sequence, **more):
    content = graph_to_json(GraphFile(ZOO.graph, ZOO.papers, sequence)) | more
    return ("zoo.json", json.dumps(content).encode())


def test_an_export_is_a_graph_file_for_each_finished_label(labelled):
    archive = zipfile.ZipFile(io.BytesIO(export_labels([labelled])))
    files = [json.loads(archive.read(name)) for name in archive.namelist()]
    assert [(one["collection"], one["annotator"], one["suggestions"], one["sequence"]) for one in files] == [
        (NAME, "A", True, [0, 1]),
        (NAME, "B", False, [0, 2]),
    ]


def test_an_export_leaves_out_the_users_own_columns():
    papers = tuple(replace(paper, columns=(("Verdict", "Private"),)) for paper in ZOO.papers)
    finish(save_collection(replace(ZOO, papers=papers)), "A", ["Animal", "Owl"])
    archive = zipfile.ZipFile(io.BytesIO(export_labels(list_tasks())))
    assert b"Private" not in archive.read(archive.namelist()[0])


def test_labels_come_into_an_empty_home_under_their_collections_name(labelled, move_home):
    packed = [("labels.zip", export_labels([labelled]))]
    move_home()
    assert import_labels(packed) == ["Imported 1 graph and 2 labels."]
    assert import_labels(packed) == [
        "Nothing new was imported. Already in the library: 1 graph and 2 labels."
    ]
    assert [(task.name, list(task.labels)) for task in list_tasks()] == [(NAME, labelled.finished)]


def test_labels_imported_where_they_were_made_change_nothing(labelled):
    assert import_labels([("labels.zip", export_labels([labelled]))])[0].startswith("Nothing new")
    assert list_tasks() == [labelled]


@pytest.mark.parametrize("edits", [[], [Edit("merge", "Owl", "Fish"), Edit("exclude", papers=("p0",))]])
def test_labels_join_their_collection_even_if_it_was_edited_since(labelled, move_home, edits):
    for edit in edits:
        add_edit(labelled.id, edit)
    packed, collection = export_labels([labelled]), export_collection(labelled.id)
    move_home()
    id = import_collection(collection, "zoo.topicscope")
    assert import_labels([("labels.zip", packed)]) == ["Imported 2 labels. Already in the library: 1 graph."]
    assert [(task.id, list(task.labels)) for task in list_tasks()] == [(id, labelled.finished)]
    assert task_graph(id).graph.topics == ZOO.graph.topics


def test_an_import_never_replaces_a_label_or_a_note():
    id = save_collection(ZOO)
    change_label(id, "A", lambda label: label.noted("note", "", "Mine"))
    import_labels([graph_file((0, 1), annotator="A", note="Theirs")])
    summary, clash = import_labels([graph_file((0, 2), annotator="A")])
    assert summary.startswith("Nothing new") and "zoo.json was left out" in clash
    assert [(one.sequence, one.note) for one in list_tasks()[0].labels] == [
        (("Animal", "Owl"), "Theirs / Mine")
    ]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (graph_file((0, 99)), "names topic 99"),
        (graph_file((0, 1), independent=["Dodo", "Owl"]), "independent"),
    ],
)
def test_one_bad_file_stops_the_whole_import(bad, message):
    with pytest.raises(TopicScopeError, match=message):
        import_labels([graph_file((0, 1)), bad])
    assert list_tasks() == []
