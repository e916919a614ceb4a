"""What holds for every format."""

import contextlib
import csv
import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.papers.samples import PAPERS, reading, texts
from tests.papers.writers import WRITERS
from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.read import read_files

EXPECTED = [(paper.title, paper.abstract) for paper in PAPERS]
TEXT_FORMATS = [name for name in WRITERS if name != "spreadsheet"]
WORDS = [
    "bee", "hive,", "dance;", '"waggle"', '5"', "l'été", "Größe", "p<0.05", "a>b", "R&D", "50%", "#1", "=sum", "a|b",
    "TY", "ER", "-", "(x)", "[y]", "蜜蜂", "@x",
]  # fmt: skip
PROSE = st.lists(st.sampled_from(WORDS), max_size=40).map(lambda words: " ".join(["Bees", *words]))


@pytest.mark.parametrize("format", WRITERS)
def test_content_decides_the_format(format):
    read = reading(WRITERS[format](PAPERS), "misnamed.csv" if format != "CSV" else "misnamed.ris")
    assert read.files[0].format == format
    assert [(r.title, r.abstract, r.year) for r in read.records] == [
        (p.title, p.abstract, p.year) for p in PAPERS
    ]
    assert read.records[0].authors == (() if format == "JSON Lines" else ("Li, Ana", "Roy, Ben"))


@pytest.mark.parametrize("format", WRITERS)
def test_one_record_and_gzip(format):
    assert texts(gzip.compress(WRITERS[format](PAPERS[:1]))) == EXPECTED[:1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_windows_encodings_and_line_ends(format, encoding):
    text = re.sub("\r?\n", "\r\n", WRITERS[format](PAPERS).decode())
    assert texts(text.encode(encoding)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "title", ["Café", "Schrödinger", "Bjørn Åse €5", "El niño, 5 µm ± 2 °C", "Über Maß – ’"]
)
def test_very_short_files_in_each_encoding(title, encoding):
    assert texts(f'title,year\n"{title}",2020\n'.encode(encoding)) == [(title, "")]


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_files_joined_end_to_end(format):
    parts = (WRITERS[format](part).decode().encode("utf-8-sig") for part in (PAPERS[:2], PAPERS[2:]))
    assert texts(b"\n".join(parts)) == EXPECTED


@pytest.mark.parametrize("format", WRITERS)
@given(st.lists(st.tuples(PROSE, PROSE), min_size=1, max_size=4))
def test_any_text_comes_back(format, pairs):
    assert texts(WRITERS[format]([Paper((str(n),), *pair, 2020) for n, pair in enumerate(pairs)])) == pairs


@pytest.mark.parametrize("format", WRITERS)
@given(
    st.integers(0, 2000),
    st.integers(0, 200),
    st.sampled_from([b"", b'"', b"{", b"}", b"<", b"\n", b"\0", b"\xff", b"\\"]),
)
def test_damage_gives_papers_with_text_or_a_message(format, start, length, junk):
    data = WRITERS[format](PAPERS)
    start %= len(data)
    with contextlib.suppress(TopicScopeError):
        assert all(
            title or abstract for title, abstract in texts(data[:start] + junk + data[start + length :])
        )


@pytest.mark.parametrize(
    ("format", "sound", "damaged"),
    [
        ("JSON Lines", '"Paper 700"', '"Paper 700'),
        ("CSL-JSON", '"Paper 700"', '"Paper 700'),
        ("PubMed XML", "Paper 700</ArticleTitle>", "Paper 700"),
        ("EndNote XML", "Paper 700</style>", "Paper 700"),
        ("RIS", "TI  - Paper 700\nAB  - Text 700", "#@!"),
        ("PubMed MEDLINE", "TI  - Paper 700\nAB  - Text 700", "#@!"),
        ("CSV", 'Paper 700,Text 700,2020,"Li, Ana; Roy, Ben"', '"#@!'),
    ],
)
def test_one_corrupt_record_among_thousands_is_named(format, sound, damaged):
    papers = [Paper((str(n),), f"Paper {n}", f"Text {n}", 2020) for n in range(2000)]
    text = WRITERS[format](papers).decode()
    read = reading(text.replace(sound, damaged))
    assert [record.title for record in read.records] == [paper.title for paper in papers if paper.id != "700"]
    (skip,) = read.files[0].skipped
    unit, number = re.match(r"(\w+) (\d+)", skip.place).groups()
    line = text[: text.index(sound)].count("\n") + 1
    assert line - 5 <= int(number) <= line if unit != "record" else number == "701"
    assert skip.place in read.notes[0]


def test_real_exports_give_the_expected_counts_and_clean_text(shared):
    with (shared / "exports" / "expected.tsv").open(encoding="utf-8") as table:
        expected = {row["file"]: row for row in csv.DictReader(table, delimiter="\t")}
    litter = re.compile(r"</\w+>|&\w+;|©|\ufffd|\n|  |(?i:all rights reserved|no abstract available)")
    for name, row in expected.items():
        read = read_files([shared / "exports" / name])
        counts = (read.files[0].records, read.files[0].abstracts)
        assert counts == (int(row["records"]), int(row["with_abstract"])), name
        assert [
            found[0] for record in read.records if (found := litter.search(record.text.replace("\n", " ", 1)))
        ] == [], name


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_text_pasted_from_a_chat(format):
    text = WRITERS[format](PAPERS).decode().replace("  - ", "\xa0 – ")
    assert texts(f"```text\n{text}\n```\n") == EXPECTED


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_an_abstract_that_lists_fields_is_not_a_header(format):
    abstract = "We noted the place, author, year, title, journal, abstract, and more."
    assert texts(WRITERS[format]([Paper(("1",), "Bees", abstract, 2020)]), "a.csv") == [("Bees", abstract)]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Пчёлы передают информацию", "cp1251"), ("蜜蜂通过舞蹈传递食物的信息", "gb18030")],
)
def test_other_windows_encodings(title, encoding):
    assert texts(f"title,year\n{title},2020\n".encode(encoding)) == [(title, "")]
