"""Several files, archives, limits, notes and the command."""

import gzip
import json
import re

import pytest
from typer.testing import CliRunner

from tests.papers.samples import BEES, PAPERS, reading, table, texts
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


def test_paths_may_be_strings_and_need_no_list(tmp_path):
    (path := tmp_path / "a.ris").write_bytes(RIS)
    assert [read_files(given).found for given in ([str(path)], str(path), path, ("a", RIS))] == [3] * 4
    with pytest.raises(TopicScopeError, match=r"path or a \(name, bytes\) pair"):
        read_files([7])


@pytest.mark.parametrize(("title", "encoding"), [("Erdős in Łódź", "cp1250"), ("Naïve Müller", "mac_roman")])
def test_an_assumed_encoding_is_named_and_can_be_changed(title, encoding):
    content = f"title,abstract\n{title},{BEES}\n".encode(encoding)
    assert "was read as Windows-1252" in reading(content).notes[0]
    assert "save it as UTF-8" in reading(content).notes[0]
    both = read_files([("old", content), ("new", CSV)], encoding=encoding)
    assert [record.title for record in both.records] == [title, PAPERS[1].title, PAPERS[2].title]


def test_no_control_character_gets_through():
    junk = "\x1b]0;x\x07\x1b[2J\x9b\x08\u202e"
    record = {key: f"{junk}{key}" for key in ("id", "title", "abstract", "authors", "venue", "year", "mine")}
    record |= {"doi": f"10.1234/{junk}a", "url": f"http://a/{junk}", "topics": [f"{junk}Bee"]}
    rows = table([*record, junk], [*map(str, record.values()), junk])
    read = read_files([(f"{junk}a", json.dumps(record).encode()), ("b", rows.encode())])
    assert read.records[0].id.endswith("id")
    assert not re.search(
        r"\\x|\\u", repr((read.records[0], read.records[1].columns[:-2], read.report, read.notes))
    )


@pytest.mark.parametrize("depth", [2_000, 100_000])
@pytest.mark.parametrize("form", ['[{{"title": "Bees", "abstract": {}}}]', "{}"])
def test_deep_nesting_is_refused_by_name(depth, form):
    with pytest.raises(TopicScopeError, match="nesting"):
        reading(form.format("[" * depth + '"bees"' + "]" * depth))


@pytest.mark.parametrize("author", ["{Hive{Group}", "{Hive}Group}", '"Hive" Group"', "{Hive Group"])
@pytest.mark.parametrize("gap", ["\n  ", " "])
def test_an_unmatched_brace_loses_no_record(author, gap):
    entry = "@article{{{},GAPauthor = {},GAPtitle = {{{}}},GAPyear = {{2020}}GAP}}\n".replace("GAP", gap)
    read = reading(entry.format("a", author, "Bees") + entry.format("b", "{Li}", "Ants"))
    assert [(paper.title, paper.year) for paper in read.papers] == [("Bees", 2020), ("Ants", 2020)]
    assert "did not match in 1 record of export, first at line 1" in read.notes[0]


def test_an_empty_topics_list_leaves_the_text_to_be_linked():
    lines = [
        json.dumps({"abstract": BEES + end, "topics": topics})
        for end, topics in [("", []), ("!?x", ["q-bio"])]
    ]
    read = reading("\n".join(lines))
    assert [record.topics for record in read.records] == [None, ("q-bio",)]
    assert "For 1 paper, the `topics` list was used in place of the abstract" in read.notes[0]
    assert reading(lines[1], columns={"topics": None}).papers[0].topics is None


def test_notes_on_some_languages_and_on_one_document():
    french = "Nous avons suivi les abeilles dans les vergers."
    assert (
        "1 of 4 papers is not in English (1 in French)"
        in read_files([("a", RIS), ("b", french.encode())]).notes[0]
    )
    assert reading(BEES).notes[0].startswith("One document makes no map")


def test_json_written_by_column():
    assert texts('{"title": {"0": "Bees", "1": "Ants"}, "year": {"0": 2019, "1": null}}') == [
        ("Bees", ""),
        ("Ants", ""),
    ]
