import io
import json
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.analysis.small_map import summary_names
from topicscope.core.analysis.edit import Edit
from topicscope.core.errors import TopicScopeError
from topicscope.core.files import home
from topicscope.core.library import collections
from topicscope.core.library.archive import Archive, pack, unpack
from topicscope.core.library.models import choose_model, chosen_model, save_model
from topicscope.core.library.opening import export_collection, import_collection, open_collection
from topicscope.core.render.export import export
from topicscope.core.summary.model import Model, shipped_model

CONTRARY = Model("Contrary", {name: -weight for name, weight in shipped_model().weights.items()})


def test_a_collection_reopens_unchanged(example_map):
    reopened = open_collection(collections.save_collection(example_map))
    for part in ("papers", "summary", "provenance", "steps", "model"):
        assert getattr(reopened, part) == getattr(example_map, part)
    for column, values in vars(reopened.links).items():
        assert np.array_equal(values, getattr(example_map.links, column))
    assert export(reopened, "json", 50) == export(example_map, "json", 50)
    assert np.array_equal(reopened.known_space.vectors, example_map.space.vectors)
    assert not collections.list_collections()[0].is_outdated


def test_edits_are_saved_and_any_one_can_be_undone(example_map):
    id, names = collections.save_collection(example_map), summary_names(example_map)
    collections.add_edit(id, Edit("hide", names[1]))
    collections.add_edit(id, Edit("rename", names[0], "The field"))
    assert names[1] not in summary_names(open_collection(id))
    collections.undo_edit(id, min(collections.list_edits(id)))
    assert summary_names(open_collection(id)) == ["The field", *names[1:]]


def test_pinning_twice_takes_one_undo(example_map):
    id, names = collections.save_collection(example_map), summary_names(example_map)
    for edit in (Edit("pin", names[9]), Edit("hide", names[3]), Edit("pin", names[9])):
        collections.add_edit(id, edit)
    assert list(collections.list_edits(id).values()) == [Edit("pin", names[9]), Edit("hide", names[3])]


def test_the_count_of_papers_follows_exclusions(example_map):
    id, papers = collections.save_collection(example_map), example_map.papers
    collections.add_edit(id, Edit("exclude", papers=(papers[0].id, papers[1].id)))
    collections.add_edit(id, Edit("exclude", papers=(papers[1].id, papers[2].id, "not in this map")))
    (saved,) = collections.list_collections()
    assert (saved.paper_count, saved.excluded_count) == (len(open_collection(id).papers), 3)
    collections.undo_edit(id, min(collections.list_edits(id)))
    assert collections.find_collection(id).paper_count == len(papers) - 2


def test_a_change_of_provenance_shows_at_once(example_map):
    id = collections.save_collection(example_map)
    assert open_collection(id) is open_collection(id)
    collections.set_provenance(id, look_ups_allowed=False)
    assert open_collection(id).provenance.look_ups_allowed is False


def test_rename_and_delete(example_map):
    first, second = (collections.save_collection(example_map) for _ in range(2))
    collections.rename_collection(first, "Mine'; DROP TABLE collections; --")
    assert open_collection(first).provenance.name == "Mine'; DROP TABLE collections; --"
    open_collection(second)
    collections.delete_collection(second)
    assert [entry.id for entry in collections.list_collections()] == [first]
    with pytest.raises(TopicScopeError, match="not in this library"):
        open_collection(second)


def test_a_chosen_model_regrows_saved_maps_and_can_be_left_again(example_map):
    id = collections.save_collection(example_map)
    assert save_model(CONTRARY) and not save_model(CONTRARY)
    choose_model("Contrary")
    assert open_collection(id).provenance.model == "Contrary"
    assert summary_names(open_collection(id)) != summary_names(example_map)
    choose_model(None)
    assert chosen_model() is None
    assert summary_names(open_collection(id)) == summary_names(example_map)


def test_a_colleague_sees_the_same_map(example_map, tmp_path, monkeypatch):
    id = collections.save_collection(example_map)
    collections.rename_collection(id, "Für Ana")
    collections.add_edit(id, Edit("exclude", papers=(example_map.papers[0].id,)))
    save_model(CONTRARY)
    choose_model("Contrary")
    mine, file = export(open_collection(id), "json", 50), export_collection(id)
    monkeypatch.setenv("TOPICSCOPE_HOME", str(tmp_path / "their home é"))
    theirs = import_collection(file, "sent.topicscope")
    assert export(open_collection(theirs), "json", 50) == mine
    assert collections.find_collection(theirs).name == "Für Ana"
    assert len(collections.list_edits(theirs)) == 1


def with_manifest(content, **changes):
    source, changed = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(changed, "w") as archive:
        for name in source.namelist():
            member = source.read(name)
            archive.writestr(
                name, json.dumps(json.loads(member) | changes) if name == "topicscope.json" else member
            )
    return changed.getvalue()


@pytest.mark.parametrize(
    "change",
    [
        {"summary": [10**6]},
        {"linked_titles": [], "linked_kinds": []},
        {"provenance": 3},
        {"edits": [{}]},
        {"marks": []},
    ],
)
def test_a_damaged_file_is_refused(example_map, change):
    with pytest.raises(TopicScopeError, match="not a whole TopicScope collection"):
        unpack(with_manifest(pack(Archive(example_map)), **change), "sent")


def test_a_cut_file_and_a_newer_one_are_refused(example_map):
    with pytest.raises(TopicScopeError, match="not a whole"):
        unpack(pack(Archive(example_map))[:-100], "sent")
    with pytest.raises(TopicScopeError, match="newer TopicScope"):
        unpack(with_manifest(pack(Archive(example_map)), version=99), "sent")


def test_a_newer_library_is_left_alone():
    collections.list_collections()
    with sqlite3.connect(home() / "collections.sqlite") as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(TopicScopeError, match="newer TopicScope"):
        collections.list_collections()


def test_writers_at_once_lose_nothing(example_map):
    with ThreadPoolExecutor(8) as pool:
        ids = list(pool.map(collections.save_collection, [example_map] * 8))
        list(pool.map(lambda number: collections.add_edit(ids[0], Edit("pin", str(number))), range(40)))
    assert {entry.id for entry in collections.list_collections()} == set(ids)
    assert {edit.topic for edit in collections.list_edits(ids[0]).values()} == set(map(str, range(40)))
