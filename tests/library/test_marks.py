from dataclasses import replace

import pytest

from tests.analysis.small_map import papers_by_topic, small_map
from topicscope.core.analysis.edit import Edit
from topicscope.core.analysis.graph_changes import replaced
from topicscope.core.analysis.marks import MAX_NOTE_LENGTH, Marks
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.library import collections
from topicscope.core.library import stored_marks as marks
from topicscope.core.library.opening import export_collection, import_collection, open_collection

BIRDS = small_map([["Owl"], ["Owl"], ["Crow"]], edges=[("Bird", "Owl"), ("Bird", "Crow")])


@pytest.fixture
def id():
    id = collections.save_collection(BIRDS)
    marks.set_starred(id, "p0", True)
    marks.set_read(id, "p1", True)
    marks.set_paper_note(id, "p0", " Doubtful ")
    marks.set_topic_note(id, Topic("Owl"), "Ask Ana")
    return id


def test_marks_are_saved_and_can_be_taken_back(id):
    assert marks.load_marks(id) == Marks({"p0"}, {"p1"}, {"p0": "Doubtful"}, {"Owl": "Ask Ana"})
    marks.set_starred(id, "p0", False)
    marks.set_paper_note(id, "p0", "  ")
    assert marks.load_marks(id) == Marks(set(), {"p1"}, {}, {"Owl": "Ask Ana"})


def test_an_overlong_note_is_refused_and_the_old_one_stays(id):
    with pytest.raises(TopicScopeError, match="limit is 20,000"):
        marks.set_paper_note(id, "p0", "x" * (MAX_NOTE_LENGTH + 1))
    assert marks.load_marks(id).paper_notes == {"p0": "Doubtful"}


def test_a_merged_topic_shows_both_notes_and_saves_one(id):
    marks.set_topic_note(id, Topic("Crow"), "Clever")
    both = Topic("Crow", merged=("Owl",))
    assert marks.load_marks(id).note_on_topic(both) == "Clever\n\nAsk Ana"
    marks.set_topic_note(id, both, "Clever. Ask Ana")
    assert marks.load_marks(id).note_on_topic(both) == "Clever. Ask Ana"


def test_marks_travel_in_the_archive_with_or_without_notes(id):
    mine = marks.load_marks(id)
    assert marks.load_marks(import_collection(export_collection(id), "a")) == mine
    sent = export_collection(id, with_notes=False)
    assert marks.load_marks(import_collection(sent, "b")) == mine.without_notes()


def test_a_replaced_map_keeps_its_name_edits_and_marks(id):
    collections.rename_collection(id, "Mine")
    collections.add_edit(id, Edit("rename", "Owl", "Night birds"))
    numbers = list(collections.list_edits(id))
    assert open_collection(id).graph.topics[1].title == "Owl"
    article = Topic("Strigiformes", merged=("owl",))
    collections.replace_map(id, replace(BIRDS, graph=replaced(BIRDS.graph, 1, article)))
    now = open_collection(id)
    assert (now.provenance.name, now.graph.topics[1].title) == ("Mine", "Strigiformes")
    assert papers_by_topic(now)["Night birds"] == {"p0", "p1"}
    assert marks.load_marks(id).note_on_topic(article) == "Ask Ana"
    assert list(collections.list_edits(id)) == numbers


def test_a_deleted_collection_takes_no_marks_and_no_new_map(id):
    collections.delete_collection(id)
    assert marks.load_marks(id) == Marks()
    for write in (lambda: marks.set_read(id, "p0", True), lambda: collections.replace_map(id, BIRDS)):
        with pytest.raises(TopicScopeError, match="not in this library"):
            write()
