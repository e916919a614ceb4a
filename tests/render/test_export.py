import csv
import io
import json
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from tests.render.maps import HOSTILE, fruit_map, hostile_map, make_map
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.papers.read import read_files
from topicscope.core.render.export import FORMATS, export
from topicscope.core.render.references import REFERENCE_FORMATS, export_references

READABLE = [format for format in FORMATS if format != "png"]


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


def test_markdown_nests_headings_and_links_papers():
    text = export(fruit_map(), "markdown", 3).decode()
    headings = [line for line in text.splitlines() if line.startswith("#")]
    assert headings == ["# Fruit", "## Fruit", "### Citrus", "#### Lemon", "## Not covered"]
    assert (
        "(https://doi.org/10.1000/b%282%29)" in text and "**Retracted**" in text and "javascript" not in text
    )
    assert "- Weather\n- Soil" in text.split("## Not covered")[1]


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
    text = export(fruit_map(), format).decode()
    assert "BY-SA" in text and "orchard.ris" in text
    text = export(fruit_map(wikipedia="none"), format).decode()
    assert "without Wikipedia" in text and "BY-SA" not in text


def test_a_search_service_is_credited_with_its_licence():
    topic_map = fruit_map()
    searched = replace(topic_map, provenance=replace(topic_map.provenance, source="OpenAlex"))
    assert "Papers from OpenAlex (CC0)" in export(searched).decode()


@pytest.mark.parametrize("format", READABLE)
def test_a_renamed_topic_goes_by_its_new_name(format):
    assert b"Dirt" in export(make_map([Topic("Soil", label="Dirt")], [], fruit_map().papers), format)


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
    assert not any(markup in page for markup in ("<img", "<strong", 'href="http://h.example'))


@pytest.mark.parametrize("format", REFERENCE_FORMATS)
def test_references_read_back(format):
    content = export_references(fruit_map(), "fruit", format)
    records = read_files([("out" + REFERENCE_FORMATS[format].suffix, content)]).records
    assert [record.year for record in records] == [2001, 1999, 2010, 2020]
    assert (records[0].authors, records[0].venue) == (("Ångström, A.", "Bay and Sons"), "Crops")
    assert (records[1].doi, records[3].abstract) == ("10.1000/b(2)", "A Lemon & DNA.")
    assert b"BY-SA" in content and b"Retracted" in content


@pytest.mark.parametrize("format", REFERENCE_FORMATS)
def test_hostile_text_stays_in_its_reference(format):
    content = export_references(hostile_map(), HOSTILE, format)
    (record,) = read_files([("out" + REFERENCE_FORMATS[format].suffix, content)]).records
    assert record.year == 2001 and record.title.startswith("=1+1")


def test_bibtex_keys_are_distinct():
    paper = fruit_map().papers[0]
    text = export_references(make_map(["Fruit"], [], [paper, paper]), "Fruit", "bibtex").decode()
    assert "{angstrom2001fruit," in text and "{angstrom2001fruit-2," in text


def test_bad_requests_name_their_cause():
    with pytest.raises(TopicScopeError, match="no format 'pdf'"):
        export(fruit_map(), "pdf")
    with pytest.raises(TopicScopeError, match="1 or more"):
        export(fruit_map(), "text", 0)
    with pytest.raises(TopicScopeError, match="no topic “Pear”"):
        export_references(fruit_map(), "Pear", "ris")


def test_text_and_json_import_nothing_heavy():
    code = "import sys, topicscope.core.render.export, topicscope.core.render.plain; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pyvis", "PIL", "networkx", "requests", "streamlit"} & set(loaded.split())
