import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from tests.render.maps import HOSTILE, fruit_map, hostile_map, make_map
from topicscope.core.analysis.marks import Marks
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.papers.paper import Paper
from topicscope.core.render.export import FORMATS, export
from topicscope.core.render.references import export_references
from topicscope.core.summary.revision import Revision

READABLE = [format for format in FORMATS if format not in ("png", "codebook", "xlsx")]


def readable(topic_map, format, **options):
    content = export(topic_map, format, **options)
    if format == "docx":
        return zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml").decode()
    return content.decode()


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_json_lists_topics_as_grown_with_inherited_papers_under_all_their_ids():
    content = json.loads(export(fruit_map(), "json", 4))
    assert [(topic["title"], topic["kind"], topic["documents"]) for topic in content["topics"]] == [
        ("Fruit", "article", ["a", "a2", "b", "c", "d"]),
        ("Lemon", "article", ["b", "c"]),
        ("Citrus", "category", ["b", "c", "d"]),
        ("cold storage", "phrase", ["a", "a2"]),
    ]
    assert sorted(content["edges"]) == [["Citrus", "Lemon"], ["Fruit", "Citrus"], ["Fruit", "cold storage"]]
    assert content["topics"][2]["read_first"] == ["b", "c"]
    assert content["extension_edges"] == [["Fruit", "cold storage"]]
    assert json.loads(export(fruit_map(), "json", 2))["edges"] == [["Fruit", "Lemon"]]


def test_text_is_an_outline_with_counts_and_marks():
    assert export(fruit_map(), "text", 50).decode().splitlines()[:7] == [
        "Fruit (4 papers: 1 own, 3 inherited)",
        "  Citrus (3 papers: 1 own, 2 inherited)",
        "    Lemon (2 papers)",
        "  cold storage (1 paper; phrase, not from Wikipedia; related)",
        "Soil (1 paper)",
        "",
        "5 topics cover 5 of 6 papers.",
    ]


def test_a_topic_with_two_parents_is_listed_once():
    text = export(make_map(["A", "B", "C"], [(0, 2), (1, 2)], fruit_map().papers), "text").decode()
    assert [line.split(" (")[0] for line in text.splitlines()[:4]] == ["A", "  C", "B", ""]
    assert "also under B" in text


def test_csv_has_every_paper_with_own_and_inherited_topics_apart():
    table = [
        (row["id"], row["topics"], row["inherited_topics"]) for row in rows(export(fruit_map(), "csv", 3))
    ]
    assert table[:2] == [("a; a2", "Fruit", ""), ("b", "Lemon", "Fruit; Citrus")]
    assert table[5] == ("f", "", "")


def test_graphml_reads_back():
    graph = nx.parse_graphml(export(fruit_map(), "graphml", 4))
    assert dict(graph.edges.items()) == {
        ("n0", "n2"): {"is_extension": False},
        ("n2", "n1"): {"is_extension": False},
        ("n0", "n3"): {"is_extension": True},
    }
    assert graph.nodes["n2"]["url"] == "https://en.wikipedia.org/wiki/Category:Citrus"
    assert (graph.nodes["n0"]["papers"], graph.nodes["n0"]["own_papers"]) == (4, 1)


def test_svg_marks_phrases_and_extensions_only_where_there_are_some():
    with_both, without = (export(fruit_map(), "svg", size).decode() for size in (4, 3))
    assert ">related<" in with_both and "not from Wikipedia" in with_both and "dasharray" in with_both
    assert ">related<" not in without and "dasharray" not in without


def test_png_is_fit_for_print_and_draws_greek_and_accents():
    pictures = [export(make_map([name], [], fruit_map().papers), "png") for name in ("α", "β", "ő", "ű")]
    image = Image.open(io.BytesIO(pictures[0]))
    assert image.width >= 3000 and image.info["dpi"][0] >= 300 and image.mode == "RGB"
    assert len(set(pictures)) == 4  # missing glyphs would all be the same box


@pytest.mark.parametrize("format", READABLE)
def test_exports_credit_their_sources(format):
    text = readable(fruit_map(), format)
    assert "BY-SA" in text and "orchard.ris" in text
    text = readable(fruit_map(wikipedia="none"), format)
    assert "without Wikipedia" in text and "BY-SA" not in text


@pytest.mark.parametrize("format", READABLE)
def test_a_filtered_or_opened_map_says_so(format):
    topic_map = replace(fruit_map(), revision=Revision(150, years=(1999, 2020), opened=("Orchards",)))
    text = re.sub(r"</text>\s*<text[^>]*>", " ", readable(topic_map, format))
    assert "Shows 6 of 150 papers: only those under “Orchards”, only those from 1999 to 2020." in text


@pytest.mark.parametrize("format", READABLE)
def test_only_wikipedia_is_linked_as_wikipedia(format, example_map):
    for topic_map in (
        example_map,
        fruit_map(wikipedia="none"),
        make_map([Topic("Soil", "own")], [], fruit_map().papers),
    ):
        assert "wikipedia.org" not in readable(topic_map, format)


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"png", "xlsx"}))
def test_no_control_character_is_exported(format):
    text = "Soil\x1b[2J\x07\x9b\x00\x7f\u202e"
    paper = Paper((text,), text, text, 2001, (text,), text, text, text, text, columns=((text, text),))
    topic_map = make_map([Topic(text, definition=text)], [], [paper])
    topic_map = replace(
        topic_map, provenance=replace(topic_map.provenance, name=text, query=text, source=text)
    )
    marks = Marks(paper_notes={paper.id: text}, topic_notes={text: text})
    exported = readable(topic_map, format, marks=marks)
    assert not re.search("[\x00\x07\x1b\x7f\x9b\u202e]", exported.split("<script>")[0])


@pytest.mark.parametrize("format", READABLE)
def test_own_topics_are_exported_even_if_one_matches_nothing(format):
    topics = ["Fruit", Topic("Groves", "own"), Topic("Nuts", "own")]
    topic_map = make_map(topics, [(0, 1), (0, 2)], fruit_map().papers)
    text = readable(replace(topic_map, revision=Revision(scheme={"Groves": "", "Nuts": ""})), format)
    assert "Groves" in text and ("Nuts" in text or format in ("csv", "ris", "bibtex"))
    assert ("Outside my topics" in text) == (format in ("text", "markdown", "docx"))


@pytest.mark.parametrize("format", READABLE)
def test_notes_are_exported_only_when_given(format):
    marks = Marks(frozenset("b"), paper_notes={"b": "Doubtful"}, topic_notes={"Lemon": "Doubtful"})
    assert "Doubtful" not in readable(fruit_map(), format, marks=marks.without_notes())
    assert ("Doubtful" in readable(fruit_map(), format, marks=marks)) == FORMATS[format].holds_marks


def test_csv_keeps_the_columns_of_an_upload():
    columns = (("title", "Soil"), ("topics", "mine"), ("Score", "3"), ("Score", "4"))
    papers = [Paper(("1",), "Soil", columns=columns), Paper(("2",), columns=(("Other", "=x"),))]
    first, second = rows(export(make_map(["Soil"], [], papers), "csv"))
    assert list(first.items())[-4:] == [
        ("topics (uploaded)", "mine"),
        ("Score", "3"),
        ("Score (2)", "4"),
        ("Other", ""),
    ]
    assert (first["topics"], second["Other"]) == ("Soil", "'=x")


def test_a_search_service_is_credited_with_its_licence():
    topic_map = fruit_map()
    searched = replace(topic_map, provenance=replace(topic_map.provenance, source="OpenAlex"))
    assert "Papers from OpenAlex (CC0)" in export(searched).decode()


@pytest.mark.parametrize("format", READABLE)
def test_a_renamed_topic_goes_by_its_new_name(format):
    assert "Dirt" in readable(make_map([Topic("Soil", label="Dirt")], [], fruit_map().papers), format)


@pytest.mark.parametrize("format", FORMATS)
def test_a_map_without_topics_exports(format):
    assert export(make_map([], [], fruit_map().papers), format)


def test_hostile_text_stays_text():
    topic_map = hostile_map()
    (row,) = rows(export(topic_map, "csv"))
    assert row["title"] == "'" + HOSTILE and not any(cell.startswith("=") for cell in row.values())
    assert nx.parse_graphml(export(topic_map, "graphml")).nodes["n0"]["label"] == HOSTILE
    tags = {node.tag.split("}")[1] for node in ElementTree.fromstring(export(topic_map, "svg")).iter()}
    assert tags == {"svg", "title", "g", "rect", "path", "text"}
    tokens = MarkdownIt().parse(export(topic_map, "markdown").decode())
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", HOSTILE)]
    page = MarkdownIt().render(export(topic_map, "markdown").decode())
    assert not any(markup in page for markup in ("<img", "<strong>b", 'href="http://h.example'))


def test_bad_requests_name_their_cause():
    with pytest.raises(TopicScopeError, match="no format 'pdf'"):
        export(fruit_map(), "pdf")
    with pytest.raises(TopicScopeError, match="1 or more"):
        export(fruit_map(), "text", 0)
    with pytest.raises(TopicScopeError, match="no topic “Pear”"):
        export_references(fruit_map(), "Pear", "ris")


def test_text_and_json_import_nothing_heavy():
    code = (
        "import sys, topicscope.core.render.export, topicscope.core.render.json_export; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pyvis", "PIL", "networkx", "requests", "streamlit"} & set(loaded.split())
