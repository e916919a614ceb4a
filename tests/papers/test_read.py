"""Several files, archives, limits, notes and the command."""

import gzip
import json

import pytest
from typer.testing import CliRunner

from tests.papers.samples import BEES, PAPERS, reading
from tests.papers.writers import WRITERS, workbook, zipped
from topicscope.core.commands.main import app
from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.read import read_files

RIS, CSV = WRITERS["RIS"](PAPERS), WRITERS["CSV"](PAPERS[1:])
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def test_a_zip_of_anything_with_litter():
    litter = {"__MACOSX/._a.ris": b"\0\5\x16\7", ".DS_Store": b"\0\0\0\1Bud1", "in/~$b.xlsx": b"x"}
    inner = zipped({"c.xlsx": WRITERS["spreadsheet"](PAPERS[:1])})
    read = reading(
        zipped({"a.ris": RIS, "in/b.gz": gzip.compress(CSV), "m.zip": inner, "z.png": PICTURE, **litter}),
        "all",
    )
    assert [(file.name, file.records) for file in read.files] == [
        ("all/a.ris", 3), ("all/in/b.gz", 2), ("all/m.zip/c.xlsx", 1), ("all/z.png", 0),
    ]  # fmt: skip
    assert (read.duplicates, read.summary) == (3, "3 papers, 3 with an abstract, after merging 3 duplicates.")
    assert read.notes[0].startswith("all/z.png was left out")


def test_a_folder_with_spaces_and_accents(tmp_path):
    (folder := tmp_path / "mes études").mkdir()
    (folder / "a é.ris").write_bytes(RIS)
    assert len(read_files([folder]).papers) == 3
    with pytest.raises(TopicScopeError, match="Cannot open"):
        read_files([folder / "absent.ris"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (PICTURE, "not in a format"),
        (gzip.compress(RIS)[:-20], "damaged"),
        (zipped({"a": RIS})[:-30], "damaged"),
        (zipped({}), "empty"),
        (workbook([]), "empty"),
        (b"title,abstract\n", "no record with text"),
        (b"title,abstract,year\n,,2020\n", "no record with text"),
        (b"x,y\n1,2\n3,4\n", "no text"),
        (b'{"error": "Too many requests were sent today"}', "without titles"),
        (b"<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
        (b"31314455\n31314454\n31314453\n", "identifiers"),
        (b"10.1234/abc\nhttps://doi.org/10.1234/def\n", "identifiers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_succeeds_without_text(content, cause):
    with pytest.raises(TopicScopeError, match=f"Cannot read export: .*{cause}"):
        reading(content)


@pytest.mark.parametrize(
    "pack",
    [bytes, gzip.compress, lambda data: zipped({"a": data}), lambda data: gzip.compress(data) + gzip.compress(b"a"),
     lambda data: zipped({"a.gz": gzip.compress(data[::2]), "b.gz": gzip.compress(data[::2])})],
)  # fmt: skip
def test_the_size_limit_counts_unpacked_bytes(monkeypatch, pack):
    monkeypatch.setattr("topicscope.core.papers.unpack.MAX_MEGABYTES", 1)
    with pytest.raises(TopicScopeError, match="limit of 1 MB"):
        reading(pack(b"a" * 1_100_000))


def test_the_limits_on_records_and_nesting(monkeypatch):
    monkeypatch.setattr("topicscope.core.papers.read.MAX_RECORDS", 4)
    with pytest.raises(TopicScopeError, match="limit of 4 records"):
        read_files([("a", RIS), ("b", CSV)])
    with pytest.raises(TopicScopeError, match="packed more than"):
        reading(gzip.compress(gzip.compress(gzip.compress(gzip.compress(RIS)))))


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("title,year\nBees,2020\n", "titles only"),
        (f"title,abstract\nBees,{BEES}\nAnts,\nMoths,\n", "2 of 3 papers have no abstract"),
        ("Die Bienen tanzen, und der Tanz zeigt den Weg zur Nahrung.", "not in English"),
        ("蜜蜂通过舞蹈传递食物的信息。", "not in English"),
    ],
)
def test_notes(content, note):
    assert note in reading(content).notes[-1]


def test_clean_input_has_no_notes():
    assert reading(RIS).notes == reading('{"topics": ["Bee"]}\n{"topics": []}').notes == ()


def test_the_command_lists_records_before_merging(tmp_path):
    (path := tmp_path / "a.ris").write_bytes(RIS + RIS + b"TY  - JOUR\nER  - \n")
    result = CliRunner().invoke(app, ["read", str(path), "--format", "json"])
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["id"], line["title"], line["year"]) for line in lines] == [
        (str(n), paper.title, paper.year) for n, paper in enumerate(PAPERS * 2)
    ]
    assert "Skipped line 49: it has no title and no abstract." in result.stderr
    shown = CliRunner().invoke(app, ["read", str(path)]).stdout
    assert "a.ris: RIS, 6 records, 6 with an abstract, 1 skipped." in shown
    assert "Why moths circle lamps (2021)" in shown


def test_a_file_of_numbers_alone_is_refused():
    with pytest.raises(TopicScopeError, match="no record with text"):
        read_files([("numbers.csv", b"a,b\n1,2\n3,4\n")])
