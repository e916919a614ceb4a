import json
import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from topicscope.core.example import example_dump, example_papers
from topicscope.core.files import home
from topicscope.core.graph.graph_files import GraphFile, graph_to_json
from topicscope.core.library.collections import save_collection
from topicscope.core.library.stored_marks import set_paper_note
from topicscope.core.render.export import FORMATS
from topicscope.core.wikipedia.build import build_index


@pytest.fixture
def papers_file(tmp_path):
    path = tmp_path / "mes résumés.jsonl"
    records = (
        {"id": paper.id, "title": paper.title, "abstract": paper.abstract} for paper in example_papers()
    )
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki à part")
    (folder / "wiki.xml").write_bytes(example_dump())
    build_index([folder / "wiki.xml"], folder / "index")
    return folder / "index"


def summary(run):
    shown = json.loads(run.out)
    return [(topic["title"], topic["kind"], topic["documents"]) for topic in shown["topics"]], shown["edges"]


def test_map_gives_the_documented_json(cli):
    shown = json.loads(cli("map", "--example", "--size", 5, "--format", "json").out)
    titles = [topic["title"] for topic in shown["topics"]]
    assert len(titles) == 5
    assert all({"title", "kind", "documents"} <= topic.keys() for topic in shown["topics"])
    assert shown["edges"] and all(set(edge) <= set(titles) for edge in shown["edges"])


def test_link_gives_a_line_per_paper_with_the_phrases_as_written(cli, papers_file, index):
    lines = cli("link", papers_file, "--wikipedia", index, "--format", "json").out.splitlines()
    for paper, line in zip(example_papers(), map(json.loads, lines), strict=True):
        assert line["id"] == paper.id and line["topics"]
        assert all(phrase in paper.text for topic in line["topics"] for phrase in topic["phrases"])


def test_files_and_an_index_give_the_example_s_map(cli, papers_file, index):
    mapped = cli("map", papers_file, "--wikipedia", index, "--query", "machine learning", "--format", "json")
    assert summary(mapped) == summary(cli("map", "--example", "--format", "json"))
    assert "60 papers" in mapped.err


def test_files_never_meet_the_live_wikipedia_unasked(cli, papers_file):
    refused = cli("map", papers_file)
    assert (refused.status, refused.out) == (1, "")
    assert "--wikipedia live" in refused.err


def test_a_map_without_wikipedia_says_so(cli, papers_file):
    assert "without Wikipedia" in cli("map", papers_file, "--wikipedia", "none").err


def test_a_graph_file_is_summarised(cli, example_map, tmp_path):
    path = tmp_path / "graph.json"
    path.write_text(json.dumps(graph_to_json(GraphFile(example_map.graph, example_map.papers))))
    mapped = cli("map", "--graph", path, "--format", "json")
    assert summary(mapped) == summary(cli("map", "--example", "--format", "json"))


def test_a_saved_map_travels_and_exports(cli, tmp_path):
    first = cli("map", "--example", "--save")
    id = cli("library", "list").out.split()[0]
    cli("library", "export", id, "--out", tmp_path / "sent")
    copy = cli("library", "import", tmp_path / "sent").out.strip()
    assert cli("map", "--saved", copy).out == first.out
    cli("map", "--saved", copy, "--format", "ris", "--topic", "Machine learning", "--out", tmp_path / "a.ris")
    assert "TY  - " in (tmp_path / "a.ris").read_text(encoding="utf-8")


def test_a_saved_map_is_narrowed_by_years_and_says_so(cli, example_map):
    id, last = save_collection(example_map), max(paper.year for paper in example_map.papers)
    recent = sum(paper.year >= last - 1 for paper in example_map.papers)
    shown = cli("map", "--saved", id, "--years", f"{last - 1}-").out
    assert f"Shows {recent} of 60 papers: only those from {last - 1} to {last}." in shown
    assert "No paper of this map is from" in cli("map", "--saved", id, "--years", "1800").err


def test_notes_are_exported_only_when_asked_for(cli, example_map):
    id = save_collection(example_map)
    set_paper_note(id, example_map.papers[0].id, "Not convincing")
    assert "Not convincing" not in cli("map", "--saved", id, "--format", "csv").out
    assert "Not convincing" in cli("map", "--saved", id, "--format", "csv", "--notes").out


def test_out_never_replaces_an_input(cli, papers_file):
    before = papers_file.read_bytes()
    assert "would overwrite" in cli("map", papers_file, "--wikipedia", "none", "--out", papers_file).err
    assert papers_file.read_bytes() == before


def test_a_codebook_s_topics_follow_the_first_in_the_file_s_order(cli, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("name,parent,query\nAgents,Methods,reinforcement\nMethods\nMedieval poetry\n")
    run = cli("map", "--example", "--codebook", path, "--format", "json", "--save")
    topics, edges = summary(run)
    assert [topic[:2] for topic in topics[1:4]] == [
        ("Agents", "own"),
        ("Methods", "own"),
        ("Medieval poetry", "own"),
    ]
    assert topics[1][2] == [paper.id for paper in example_papers() if "reinforcement" in paper.text.lower()]
    assert ["Methods", "Agents"] in edges and topics[4][1] != "own"
    assert topics[3][2] == [] and "No paper matches your topic “Medieval poetry”" in run.err
    id = cli("library", "list").out.split()[0]
    assert summary(cli("map", "--saved", id, "--format", "json")) == (topics, edges)


def test_every_format_shows_a_long_codebook_with_empty_topics(cli, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("name\n" + "".join(f"Zzz{number}\n" for number in range(52)))
    cli("map", "--example", "--codebook", path, "--save")
    id = cli("library", "list").out.split()[0]
    for format in FORMATS:
        assert cli("map", "--saved", id, "--format", format, "--out", tmp_path / format).status == 0
    assert "Zzz51" in (tmp_path / "text").read_text(encoding="utf-8")


def test_the_name_of_out_suggests_the_format(cli, tmp_path):
    cli("map", "--example", "--out", tmp_path / "map.JSON")
    assert len(json.loads((tmp_path / "map.JSON").read_bytes())["topics"]) == 8


def test_mapping_stores_nothing_unasked(cli):
    assert cli("map", "--example").status == 0
    assert not home().exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["map"], "Give some papers"),
        (["map", "nowhere.csv"], "nowhere.csv"),
        (["map", "--example", "--query", "x"], "its own papers"),
        (["map", "--example", "--graph", "g.json"], "one input only"),
        (["map", "--example", "--format", "pdf"], "no format"),
        (["map", "--example", "--topic", "x"], "--format ris"),
        (["map", "--example", "--size", "51"], "limit of 50"),
        (["map", "--example", "--limit", "30"], "--limit"),
        (["map", "--example", "--notes", "--format", "csv"], "--saved"),
        (["map", "--example", "--codebook", "nowhere.csv"], "nowhere.csv"),
        (["map", "--saved", "nothing", "--wikipedia", "none"], "--wikipedia"),
        (["map", "--graph", "g.json", "--years", "2020"], "--years"),
        (["map", "--example", "--size", "0"], "--size"),
        (["map", "--example", "--wikipedia", "nowhere"], "nowhere"),
        (["map", "--saved", "nothing"], "not in this library"),
        (["link", "--query", "x", "--years", "recent"], "not a range of years"),
        (["--team"], "needs a password"),
    ],
)
def test_a_failure_names_its_cause(cli, arguments, cause):
    failed = cli(*arguments)
    assert (failed.status > 0, failed.out) == (True, "")
    assert cause in failed.err and "fault of its own" not in failed.err


def test_map_needs_no_utf8_locale_and_no_heavy_library(papers_file, index):
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from topicscope.core.commands.main import main; main()"
    )
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONWARNDEFAULTENCODING": "1"}
    done = subprocess.run(
        [sys.executable, "-W", "error::EncodingWarning", "-c", program, "map", papers_file, "--wikipedia", index],
        cwd=ROOT, env=os.environ | plain, capture_output=True, encoding="utf-8",
    )  # fmt: skip
    assert done.returncode == 0, done.stderr[:500]
    assert "Machine learning" in done.stdout
    assert not {"streamlit", "sklearn", "pandas", "matplotlib", "pyvis", "requests"} & set(
        done.stderr.split()
    )


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_out_writes_through_a_link_or_a_pipe(cli, tmp_path):
    link, target, pipe = (tmp_path / name for name in ("link", "target", "pipe"))
    link.symlink_to(target)
    cli("map", "--example", "--out", link)
    assert link.is_symlink() and b"Machine learning" in target.read_bytes()
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        cli("map", "--example", "--out", pipe)
        assert pipe.is_fifo() and reader.read() == target.read_bytes()
