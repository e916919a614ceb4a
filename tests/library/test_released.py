"""Files that the first release wrote from the example. shown.json is what it showed for them."""

import json
import shutil

import pytest

from tests.analysis.small_map import papers_by_topic, summary_names
from tests.conftest import ROOT
from topicscope.core.files import home
from topicscope.core.library import collections
from topicscope.core.library import stored_marks as marks
from topicscope.core.library.opening import export_collection, import_collection, open_collection

RELEASED = ROOT / "tests" / "released" / "library"
SHOWN = json.loads((RELEASED / "shown.json").read_bytes())


@pytest.fixture
def edited():
    home().mkdir()
    shutil.copyfile(RELEASED / "collections.sqlite", home() / "collections.sqlite")
    return collections.list_collections()[0].id


def assert_as_shown(id):
    opened = open_collection(id)
    shown, now = SHOWN[opened.provenance.name], papers_by_topic(opened)
    assert {name: now[name] for name in shown} == {name: set(ids.split()) for name, ids in shown.items()}
    assert set(summary_names(opened)[:8]) == set(list(shown)[:8])


def test_an_unedited_map_keeps_its_whole_sequence(edited):
    saved = collections.list_collections()[1]
    assert summary_names(open_collection(saved.id)) == list(SHOWN[saved.name])
    assert_as_shown(saved.id)


def test_an_edited_map_keeps_its_edits(edited):
    saved = collections.find_collection(edited)
    assert (saved.name, saved.paper_count, saved.excluded_count, saved.is_outdated) == ("Edited", 58, 2, True)
    assert len(collections.list_edits(edited)) == 8
    assert_as_shown(edited)
    assert len(open_collection(edited).space.vectors) == 58


def test_a_pin_that_was_saved_twice_takes_one_undo(edited):
    pins = [number for number, edit in collections.list_edits(edited).items() if edit.action == "pin"]
    collections.undo_edit(edited, pins[1])
    assert not open_collection(edited).revision.pinned


def test_an_archive_is_imported_and_stays_outdated_when_sent_on():
    id = import_collection((RELEASED / "edited.topicscope").read_bytes(), "edited.topicscope")
    sent_on = import_collection(export_collection(id), "again.topicscope")
    assert_as_shown(id)
    assert_as_shown(sent_on)
    assert collections.find_collection(sent_on).is_outdated


def test_mapping_again_keeps_edits_and_marks(edited, example_map):
    marks.set_starred(edited, "example-9", True)
    again = collections.save_successor(edited, example_map)
    saved = collections.find_collection(again)
    assert (saved.paper_count, saved.is_outdated) == (58, False)
    assert "My name" in papers_by_topic(open_collection(again))
    assert marks.load_marks(again).starred == {"example-9"}
    assert_as_shown(edited)
