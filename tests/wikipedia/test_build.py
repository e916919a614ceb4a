import errno
import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.wikipedia.dumps import FOREST, contents, multistream, write_dump
from topicscope.core.commands.index import index_app
from topicscope.core.errors import TopicScopeError
from topicscope.core.wikipedia import array_store
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.build import build_index
from topicscope.core.wikipedia.index import default_folder, open_index
from topicscope.core.wikipedia.index_files import MANIFEST, VERSION
from topicscope.core.wikipedia.pages import Page

EXPECTED = contents(encyclopedia_of(FOREST))
PROPS_HEAD = (
    "-- Host: db    Database: testwiki\nCREATE TABLE `page_props` (x);\nINSERT INTO `page_props` VALUES"
)
PROPS = [
    "(2,'defaultsort','(1,\\'disambiguation\\',\\'',NULL)",
    "(3,'disambiguation','',NULL)",
    "(13,'hiddencat','',0)",
]


@pytest.fixture
def dump(tmp_path):
    return write_dump(tmp_path / "testwiki-20260901-pages.xml.bz2")


@pytest.fixture
def built(dump, tmp_path):
    build_index([dump], tmp_path / "my índex")
    return tmp_path / "my índex"


def subfolders(folder):
    return list(folder.glob("topicscope-tables-*"))


def test_parts_in_workers_and_partitions_give_what_memory_gives(tmp_path, monkeypatch):
    monkeypatch.setattr(array_store, "ROWS_IN_MEMORY", 4)
    parts = [write_dump(tmp_path / f"{start}.bz2", FOREST[start : start + 6]) for start in (10, 0, 5)]
    assert contents(build_index([*parts, parts[0]], tmp_path / "index").tables) == EXPECTED


def test_the_command_builds_where_the_product_looks(dump):
    result = CliRunner().invoke(index_app, ["build", str(dump)])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Reading pages" in result.stderr
    assert open_index(default_folder()).name == "Test (testwiki, 2026-09-01, 6 articles)"


@pytest.mark.parametrize("separator", ["", "\n"])
def test_page_props_replace_the_marks_in_wikitext(dump, tmp_path, separator):
    props = tmp_path / "page_props.sql.gz"
    props.write_bytes(
        gzip.compress(f"{PROPS_HEAD}{separator or ' '}{f',{separator}'.join(PROPS)};\n".encode())
    )
    tables = build_index([props, dump], tmp_path / "index").tables
    titles = ["Leaf", "Category:Trees", "Tree", "Root", "Category:To check"]
    assert (tables.resolve(titles) >= 0).tolist() == [False, False, True, True, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Could not read"),
        (b"", "not a MediaWiki XML dump"),
        (b"title,abstract\n", "not a MediaWiki XML dump"),
        (multistream(FOREST)[:-200], "truncated"),
        (multistream(FOREST, database="otherwiki"), "different wikis"),
        (PROPS_HEAD.replace("testwiki", "otherwiki").encode(), "belongs to otherwiki"),
        (gzip.compress((PROPS_HEAD + PROPS[1] * 9000).encode())[:-20], "truncated"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_and_the_old_index_stays(dump, built, tmp_path, content, message):
    if content is not None:
        (tmp_path / "bad").write_bytes(content)
    with pytest.raises(TopicScopeError, match=message) as refusal:
        build_index([dump, tmp_path / "bad"], built)
    assert str(tmp_path / "bad") in str(refusal.value)
    assert contents(open_index(built).tables) == EXPECTED
    assert len(subfolders(built)) == 1


def test_a_dump_without_articles_is_refused(tmp_path):
    with pytest.raises(TopicScopeError, match="no articles"):
        build_index([write_dump(tmp_path / "dump", [Page("Talk:Oak")])], tmp_path / "index")


def test_a_full_disk_is_named_and_the_old_index_stays(dump, built, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(array_store.DiskArrayStore, "append", fail)
    with pytest.raises(TopicScopeError, match="No space left"):
        build_index([dump], built)
    assert contents(open_index(built).tables) == EXPECTED


def test_a_killed_build_leaves_the_old_index_and_the_next_one_tidies_up(dump, built):
    script = (
        "import os, sys; from topicscope.core.wikipedia.build import build_index; "
        "build_index(sys.argv[1:2], sys.argv[2], lambda stage, _: stage == 'Counting anchors' and os._exit(9))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", script, dump, built], cwd=root).returncode == 9
    assert len(subfolders(built)) == 2
    assert contents(open_index(built).tables) == EXPECTED
    build_index([dump], built)
    assert len(subfolders(built)) == 1


def test_rebuilding_spares_readers_and_the_users_files(built, tmp_path):
    mine = [built / "notes.txt", built / "topicscope-tables-mine" / "labels"]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    reader = open_index(built)
    build_index([write_dump(tmp_path / "new", [Page("Oak", "An oak is a tree.")])], built)
    assert open_index(built).define(["Oak", "Tree"]) == ["An oak is a tree.", ""]
    assert contents(reader.tables) == EXPECTED
    assert all(path.exists() for path in mine)


def test_two_builds_do_not_share_a_folder(dump, built):
    def build_again(stage, done):
        build_index([dump], built)

    with pytest.raises(TopicScopeError, match="Another build"):
        build_index([dump], built, build_again)


def test_a_copied_index_opens(built, tmp_path):
    shutil.copytree(built, tmp_path / "copy", copy_function=shutil.copy)
    assert contents(open_index(tmp_path / "copy").tables) == EXPECTED


def overwrite(path):
    path.write_bytes(b"\xff" * path.stat().st_size)
    os.utime(path, (1, 1))


@pytest.mark.parametrize(
    "harm", [Path.unlink, overwrite, lambda path: path.write_bytes(path.read_bytes()[:-4])]
)
@pytest.mark.parametrize("file", [MANIFEST, "*/in_pages"])
def test_a_damaged_index_says_how_to_rebuild(built, harm, file):
    harm(next(built.glob(file)))
    with pytest.raises(TopicScopeError, match=r"(damaged|no Wikipedia index).*topicscope index build"):
        open_index(built)


def test_a_newer_index_is_refused(built):
    (built / MANIFEST).write_text(json.dumps({"version": VERSION + 1}), encoding="utf-8")
    with pytest.raises(TopicScopeError, match="newer TopicScope"):
        open_index(built)


def test_keys_change_only_with_the_version():
    tables = encyclopedia_of([Page("Naïve matrices", "[[Naïve matrices|SVMs]]")])
    keys = [*tables.title_keys.tolist(), *tables.phrase_keys.tolist()]
    assert (VERSION, sum(keys) % 2**32) == (1, 615472909)
