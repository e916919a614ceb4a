"""A kill or a full disk in the middle of each kind of write."""

import sqlite3
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from topicscope.core.analysis.edit import Edit
from topicscope.core.errors import TopicScopeError
from topicscope.core.files import home
from topicscope.core.library import collections, labels, models
from topicscope.core.library.opening import open_collection
from topicscope.core.settings import load_settings, save_settings
from topicscope.core.summary.model import Model, shipped_model

# The process dies with its changes made but not committed. A tiny cache forces them into the file.
DYING = """
import os, sqlite3, sys
from topicscope.core.analysis.edit import Edit
from topicscope.core.library import collections, labels, stored_marks as marks, models, ratings
from topicscope.core.settings import save_settings
from topicscope.core.summary.model import Model

class Dying(sqlite3.Connection):
    def execute(self, sql, *values):
        if sql == "BEGIN IMMEDIATE":
            super().execute("PRAGMA cache_size = 1")
        if sql == "COMMIT" and self.total_changes:
            os._exit(9)
        return super().execute(sql, *values)

connect = sqlite3.connect
sqlite3.connect = lambda *given, **named: connect(*given, **named, factory=Dying)
os.fsync = lambda _: os._exit(9)
id = sys.argv[1]
"""
WRITES = [
    "collections.save_collection(collections.stored_map(id))",
    "collections.delete_collection(id)",
    "collections.rename_collection(id, 'Other')",
    "collections.add_edit(id, Edit('hide', 'Other'))",
    "collections.replace_map(id, collections.stored_map(id))",
    "marks.set_paper_note(id, 'example-1', 'Other')",
    "labels.change_label(id, 'A', lambda label: label.undone())",
    "models.save_model(Model('Other', {}))",
    "models.choose_model(None)",
    "ratings.save_rating(ratings.Sheet('A', 'paper', 'collection'), 'Topic', ['pca'], True)",
    "save_settings(contact='other@example.org')",
]


@pytest.fixture
def id(example_map):
    id = collections.save_collection(example_map)
    collections.add_edit(id, Edit("pin", example_map.graph.topics[3].title))
    labels.change_label(id, "A", lambda label: label.added(example_map.graph.topics[0].title))
    models.save_model(Model("Mine", shipped_model().weights))
    models.choose_model("Mine")
    save_settings(contact="me@example.org")
    return id


def everything():
    stored = {}
    for path in home().glob("*.sqlite"):
        with sqlite3.connect(path) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            stored |= {line: path.name for line in database.iterdump() if line.startswith("INSERT")}
    return stored, load_settings()


@pytest.mark.parametrize("write", WRITES)
def test_a_kill_loses_nothing_that_was_saved(id, write):
    before = everything()
    assert subprocess.run([sys.executable, "-c", DYING + write, id], cwd=ROOT).returncode == 9
    assert collections.stored_map(id).papers
    assert everything() == before


def test_a_full_disk_is_named_and_loses_nothing(id, example_map, monkeypatch):
    before, connect = everything(), sqlite3.connect

    def connect_without_room(*given, **named):
        database = connect(*given, **named)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_without_room)
    with pytest.raises(TopicScopeError, match="disk is full"):
        collections.save_collection(example_map)
    assert everything() == before
    assert open_collection(id).papers == example_map.papers
