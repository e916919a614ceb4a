"""Labels and a model that release 912d652 stored, on two sets of the example's papers."""

import json
import shutil

import pytest

from tests.conftest import ROOT
from topicscope.core.files import home
from topicscope.core.library.collections import save_collection
from topicscope.core.library.label_files import export_labels, import_labels
from topicscope.core.library.labels import change_label, list_tasks, task_graph
from topicscope.core.library.opening import open_collection

RELEASED = ROOT / "tests" / "released" / "labels"
EARLY = ("Machine learning", "Support vector machine", "Logistic regression", "Gradient boosting")


@pytest.fixture
def released_home():
    shutil.copytree(RELEASED, home())


def test_labels_open_whole_and_can_be_continued(released_home):
    early, late = list_tasks()
    first = early.label_by("First")
    assert (early.name, late.name, len(task_graph(early.id).papers)) == ("Early papers", "Late papers", 16)
    assert (first.sequence, first.status, first.note, first.absent) == (
        EARLY,
        "finished",
        "A note",
        "Robotics",
    )
    change_label(early.id, "Second", lambda label: label.undone().added("Random forest"))
    assert list_tasks()[0].label_by("Second").sequence == ("Machine learning", "Random forest")


def test_exports_of_either_release_are_recognised(released_home):
    tasks = list_tasks()
    for source in (RELEASED / "labels.zip", ("labels.zip", export_labels(tasks))):
        assert import_labels([source])[0].startswith("Nothing new")
    assert list_tasks() == tasks


def test_an_old_export_takes_its_names_from_its_files():
    import_labels([RELEASED / "labels.zip"])
    assert [task.name for task in list_tasks()] == ["early papers", "late papers"]
    assert list_tasks()[0].label_by("First").sequence == EARLY


def test_the_model_is_still_in_use_and_the_labels_still_train(released_home, cli, example_map):
    assert open_collection(save_collection(example_map)).provenance.model == "Released"
    assert len(json.loads(cli("map", "--example", "--format", "json").out)["topics"]) == 8
    assert cli("models", "show", "Released").out
    assert "On 2 collections held out" in cli("train").out
    assert cli("models", "list").out.splitlines()[1:] == ["  Model 1", "* Released"]
