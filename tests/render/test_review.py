"""The draft and its references, read back by programs other than ours: pandoc and rispy."""

import io
import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
import rispy

from tests.render.maps import HOSTILE, fruit_map, hostile_map, make_map, themed_map
from topicscope.core.analysis.marks import Marks
from topicscope.core.papers.paper import WORK_TYPES, Paper
from topicscope.core.papers.provenance import Provenance, SearchOptions
from topicscope.core.papers.read import read_files
from topicscope.core.render.citations import citation_keys
from topicscope.core.render.export import export
from topicscope.core.render.methods_paragraph import methods_paragraph
from topicscope.core.render.references import REFERENCE_FORMATS, export_references
from topicscope.core.summary.revision import Revision


@pytest.fixture
def pandoc():
    if not shutil.which("pandoc"):
        pytest.skip("no pandoc on the path")

    def run(content, source, target, *options):
        command = ["pandoc", "--fail-if-warnings", "--wrap=none", "-f", source, "-t", target, *options]
        done = subprocess.run(command, input=content, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout.decode()

    return run


@pytest.fixture
def with_references(pandoc, tmp_path):
    def run(topic_map, target):
        (tmp_path / "all.bib").write_bytes(export(topic_map, "bibtex"))
        options = ("--citeproc", f"--bibliography={tmp_path / 'all.bib'}")
        return pandoc(export(topic_map, "markdown"), "markdown", target, *options)

    return run


def headings(markdown):
    return [line for line in markdown.splitlines() if line.startswith("#")]


def ris_records(content):
    return rispy.load(io.StringIO(content.decode(), newline=None))


def test_the_outline_nests_headings_and_links_papers():
    text = export(fruit_map(), "markdown", 3).decode()
    assert headings(text) == [
        "# Fruit",
        "## Fruit",
        "### Citrus",
        "#### Lemon",
        "## Not covered",
        "## References",
    ]
    assert "(https://doi.org/10.1000/b%282%29)" in text and "javascript" not in text
    assert sorted(re.findall(r"- (\w+) \[@", text.split("## Not covered")[1])) == ["Soil", "Weather"]


def test_pandoc_resolves_every_citation_of_the_outline(with_references):
    body, references = with_references(themed_map(), "plain").split("References")
    assert "to guide foragers to nectar.” (Frisch 2011)" in body and "@" not in body
    assert "Ørsted, B. 2003. “Pollen Loads of Bees.” In Bee Symposium." in references


def test_pandoc_reads_hostile_text_as_text(with_references):
    page = with_references(hostile_map(), "html")
    assert not any(markup in page for markup in ("<img", "<strong>b", '"http://h.example', 'class="math'))


def test_the_word_file_has_the_outline_and_a_reference_for_each_number(pandoc):
    text = pandoc(export(themed_map(), "docx"), "docx", "gfm")
    assert headings(text) == ["# Farming", "## Bees", "## Soil", "# Not covered", "# References"]
    body, references = text.replace("\\", "").split("# References")
    cited = {number for group in re.findall(r"\[([\d, ]+)\]", body) for number in group.split(", ")}
    entries = dict(re.findall(r"^\[(\d+)\] (.*)", references, re.MULTILINE))
    assert cited == entries.keys() and "media/image1.png" in body
    (number,) = re.findall(r"guide foragers to nectar.” \[(\d+)\]", body)
    assert entries[number].startswith("Frisch, K. (2011). Bees and the waggle dance. *Insect Letters.*")
    assert "https://doi.org/10.1000/dance" in entries[number]


def test_a_retracted_paper_is_cited_only_if_starred_and_then_says_so():
    assert "@roe" not in export(themed_map(), "markdown").decode()
    text = export(themed_map(), "markdown", marks=Marks(frozenset({"false"}))).decode()
    assert re.search(r"\*\*Starred, retracted:\*\* Bees, nectar.*\[@roe2025bees-", text)


def test_the_methods_paragraph_accounts_for_every_record():
    search = SearchOptions(first_year=1990)
    origin = Provenance(
        "x",
        "bees",
        "OpenAlex",
        "2027-01-02",
        search=search,
        hits=900,
        records_found=15,
        records_merged=2,
        records_skipped=1,
    )
    topic_map = replace(themed_map(), provenance=origin, revision=Revision(13, excluded=3))
    assert methods_paragraph(topic_map, 3).startswith(
        "We searched OpenAlex on 2027-01-02 for “bees”, in works published from 1990, and took 16 records of "
        "the 900 found. We left out 1 that had no usable text. "
        "Merging 2 duplicates left 13 papers. We excluded 3 papers. TopicScope mapped the 10 papers"
    )


def test_a_key_is_the_same_in_any_company_and_order():
    twins = [Paper((id,), f"Bees {id}", "", 2001, ("Ångström, A.",)) for id in "abc"]
    keys = citation_keys(twins)
    assert len(set(keys)) == 3 and all(key.startswith("angstrom2001bees-") for key in keys)
    assert citation_keys(twins[:0:-1]) == keys[:0:-1]


def test_keys_are_distinct_even_for_equal_papers_and_for_other_scripts():
    papers = [
        Paper(("1",), "Bees"),
        Paper(("2",), "Bees"),
        Paper(("3",), "蜜蜂"),
        Paper(("4",), "Пчёлы"),
        Paper(("5",)),
    ]
    keys = citation_keys(papers)
    assert len(set(keys)) == 5 and all(re.fullmatch("[a-z][a-z0-9-]+", key) for key in keys)


def test_papers_from_a_bibtex_file_keep_their_keys():
    papers = [Paper(("Frisch:1967",), "Bees"), Paper(("odd key",), "Wasps")]
    kept, made = citation_keys(papers, Provenance("x", source="mine.bib"))
    assert kept == "Frisch:1967" and made.startswith("wasps-")


def test_types_follow_the_kind_of_work(pandoc):
    papers = [Paper((kind,), "Bees", venue="Hive", work_type=kind) for kind in WORK_TYPES]
    topic_map = make_map(["Bees"], [], [*papers, Paper(("old",), "Bees", venue="Hive Conference")])
    ris = [record["type_of_reference"] for record in ris_records(export(topic_map, "ris"))]
    assert ris == ["JOUR", "JOUR", "CONF", "UNPB", "BOOK", "CHAP", "THES", "RPRT", "CONF"]
    items = json.loads(pandoc(export(topic_map, "bibtex"), "bibtex", "csljson"))
    assert [item.get("type") for item in items if item.get("type")] == [
        "article-journal", "article-journal", "paper-conference", "book", "chapter", "thesis", "report",
        "paper-conference",
    ]  # fmt: skip


def test_references_carry_their_topics_as_keywords(pandoc):
    topic_map = make_map(["Fruit", "Acids, weak", "Lemon"], [(0, 2)], [Paper(("1",), "Lemon: Acids, weak")])
    assert ris_records(export(topic_map, "ris"))[0]["keywords"] == ["Fruit", "Acids, weak", "Lemon"]
    (item,) = json.loads(pandoc(export(topic_map, "bibtex"), "bibtex", "csljson"))
    assert item["keyword"] == "Fruit, Acids weak, Lemon"


@pytest.mark.parametrize("format", REFERENCE_FORMATS)
def test_a_topics_references_read_back(format):
    content = export_references(fruit_map(), "fruit", format)
    records = read_files([("out" + REFERENCE_FORMATS[format].suffix, content)]).records
    by_year = {record.year: record for record in records}
    assert sorted(by_year) == [1999, 2001, 2010, 2020]
    assert (by_year[2001].authors, by_year[2001].venue) == (("Ångström, A.", "Bay and Sons"), "Crops")
    assert (by_year[1999].doi, by_year[2020].abstract) == ("10.1000/b(2)", "A Lemon & DNA.")
    assert b"BY-SA" in content and b"Retracted" in content


def test_hostile_text_stays_in_its_reference(pandoc):
    (record,) = ris_records(export_references(hostile_map(), HOSTILE, "ris"))
    (item,) = json.loads(pandoc(export_references(hostile_map(), HOSTILE, "bibtex"), "bibtex", "csljson"))
    assert record["title"] == HOSTILE and record["year"] == "2001"
    assert item["title"].startswith("=1+1") and item["issued"] == {"date-parts": [[2001]]}
