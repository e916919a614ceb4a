"""Which column and sheet give what, and how the user changes that."""

import json

import pytest

from tests.papers.samples import STUDIES, reading, skipped, table, texts
from tests.papers.writers import workbook
from topicscope.core.errors import TopicScopeError

BOTH = list(STUDIES)
VERDICT = "The reviewers liked this submission, though they asked for a larger sample and a clearer figure."


@pytest.mark.parametrize(
    "header",
    [
        ("Study Title", "Abstract (max 250 words)"),
        ("paperTitle", "abstract_en"),
        ("Titre de l'article", "Résumé (anglais)"),
        ("Studientitel", "Inhalt"),
        ("论文标题", "英文摘要"),
        ("What is the title of your talk?", "Please paste your abstract here, in 250 words or fewer."),
        ("Publication title", "Abstract"),
        ("Otsake", "Sisältö"),
        ("Name", "Description"),
    ],
    ids=lambda header: header[0],
)
@pytest.mark.parametrize("order", [1, -1])
def test_titles_and_abstracts_under_any_header(header, order):
    rows = [header[::order], *(study[::order] for study in STUDIES)]
    objects = "\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])
    for content in (table(*rows), workbook(rows), objects):
        assert texts(content, "mine.csv") == BOTH
        assert f"title from “{header[0]}”, abstract from “{header[1]}”" in reading(content, "a.csv").report[2]


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Summary", "Accept"),
        ("Summary", VERDICT),
        ("Abstract", "Yes"),
        ("Abstract screening notes", VERDICT * 3),
        ("Title", "Dr"),
        ("Journal title", "Annals of the Study of Insects"),
        ("Session title", "Insects that find their way"),
    ],
    ids=lambda value: value[:12],
)
def test_a_column_that_only_sounds_right_is_passed_over_and_named(header, cell):
    rows = [
        (header, "Title of submission", "Abstract text (English)"),
        *((cell, *study) for study in STUDIES),
    ]
    read = reading(table(*rows, (cell, "Wasps in paper nests", "")), "a.csv")
    assert [(paper.title, paper.abstract) for paper in read.papers] == [*BOTH, ("Wasps in paper nests", "")]
    assert f"“{header}”" in read.report[2]


def test_other_fields_are_found_by_their_words_and_cells():
    header = ("Date added", "Author keywords", "Study ID", "Title", "Autor/es", "Ano de Publicação", "Ref")
    row = ("2024-01-05", "Bees; Dance", "s1", "Bees", "Ana Li; Ben Roy", "2019", "doi:10.1234/ab")
    (paper,) = reading(table(header, row)).papers
    assert (paper.id, paper.authors, paper.year, paper.doi) == (
        "s1",
        ("Ana Li", "Ben Roy"),
        2019,
        "10.1234/ab",
    )
    assert paper.columns == tuple(zip(header, row, strict=True))


def test_a_table_without_a_header_keeps_its_first_row():
    read = reading(table(*((*study, 2019) for study in STUDIES)), "a.csv")
    assert [(paper.title, paper.abstract, paper.year) for paper in read.papers] == [
        (*one, 2019) for one in BOTH
    ]


def test_titles_alone_under_an_unknown_header():
    rows = [("Who", "Work"), *(("Li, A.; Roy, B.", title) for title, _ in STUDIES)]
    assert texts(table(*rows), "a.csv") == [(title, "") for title, _ in STUDIES]


def test_an_abstract_in_sections_is_joined():
    rows = [("Title", "Background", "Results"), *((title, *text.split(". ")) for title, text in STUDIES)]
    assert texts(table(*rows)) == [(title, text.replace(". ", " ")) for title, text in STUDIES]


@pytest.mark.parametrize(
    "footer",
    [
        "\nPrepared for the committee,,\n",
        "Exported on 3 March,,\n",
        "3 records found\n",
        "Total:,3,\n",
        "Source: Scopus,,\nFor internal use,,\n",
        "\nChecked by,Ana Li,,\n",
    ],
)
def test_a_footer_is_no_paper(footer):
    content = table(("Title", "Abstract", "Year"), *((*study, 2019) for study in STUDIES)) + footer
    assert texts(content) == BOTH
    assert "is a remark on the table" in skipped(content)[0][1]


@pytest.mark.parametrize(
    "title",
    [
        "Wasps in paper nests",
        "Total synthesis of bombykol",
        "Generated music for bees",
        "Care provided by nurse bees",
    ],
)
def test_a_last_paper_with_only_a_title_is_no_footer(title):
    assert texts(table(("Title", "Abstract"), *STUDIES, (title, "")))[-1] == (title, "")


@pytest.mark.parametrize(
    "date", ["03/04/19", "4.3.19", "Mar-19", "4-Mar-19", "3/4/19 10:30", "43567", "1552003200"]
)
def test_years_without_four_digits_are_read_with_a_note(date):
    read = reading(table(("Title", "Date"), ("Bees", date), ("Ants", "in press")))
    assert [paper.year for paper in read.papers] == [2019, None]
    assert "unreadable in 1 record of export, such as “in press”" in read.notes[0]
    assert f"“{date}” was read as 2019" in read.notes[1]


BOOK = workbook(
    [("Title", "Description"), ("Main", f"{VERDICT} {VERDICT}")],
    [("Title", "Year", "Abstract"), (STUDIES[0][0], 2019, STUDIES[0][1])],
    [("Paper", "Contents"), STUDIES[1]],
    [("Title", "Abstract"), STUDIES[2]],
    [("Field", "Meaning"), ("Title", "The title of the paper"), ("Abstract", VERDICT * 2)],
    [("Year", "Papers"), (2019, 1)],
    names=["Start here", "Main", "Later", "Excluded", "Fields", "Counts"],
    hidden="Excluded",
)


def test_every_visible_sheet_of_papers_is_read_and_every_sheet_named():
    assert texts(BOOK) == BOTH[:2]
    read = reading(BOOK)
    assert [(one.sheet, one.records) for one in read.files[0].tables] == [
        ("Start here", 0), ("Main", 1), ("Later", 1), ("Excluded", 0), ("Fields", 0), ("Counts", 0),
    ]  # fmt: skip
    assert "Sheet “Excluded” of export was left out: it is hidden" in read.notes[0]


def test_a_sheet_of_remarks_is_left_out_and_one_of_bare_titles_is_pointed_out():
    remarks = [(f"This workbook lists what we screened. {VERDICT}",)]
    read = reading(
        workbook(remarks, [("Title", "Abstract"), *STUDIES], [("To do",), *((one,) for one, _ in STUDIES)])
    )
    assert read.found == 3
    assert [note[:44] for note in read.notes] == ["Sheet “S3” of export was left out: it may li"]
    with pytest.raises(TopicScopeError, match="“S2” was left out: it is hidden"):
        reading(workbook([("Cover",)], [("Title", "Abstract"), *STUDIES], hidden="S2"))


def test_verdicts_are_no_abstracts_even_where_there_are_no_others():
    assert texts(table(("Title", "Summary"), ("Bees", "Accept"), ("Ants", "Accept"))) == [
        ("Bees", ""),
        ("Ants", ""),
    ]


def test_the_user_s_choices_win():
    assert texts(BOOK, sheets=["excluded", "Main"]) == BOTH[::2]
    assert reading(BOOK, columns={"year": None}).papers[0].year is None
    swapped = {"export, sheet Later": {"title": "Contents", "abstract": "Paper"}}
    assert texts(BOOK, columns=swapped) == [BOTH[0], BOTH[1][::-1]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sheets": "Mian"}, "no sheet “Mian”.*“Main”"),
        ({"columns": {"title": "Tilte"}}, "no column “Tilte”.*Title"),
        ({"columns": {"tilte": "Title"}}, "no field “tilte”.*title"),
        ({"encoding": "klingon"}, "no encoding “klingon”"),
    ],
)
def test_a_mistyped_choice_is_refused(options, message):
    with pytest.raises(TopicScopeError, match=message):
        reading(BOOK, **options)


def test_choices_on_the_command_line(tmp_path, cli):
    (path := tmp_path / "book.xlsx").write_bytes(BOOK)
    run = cli("read", path, "--sheet", "Main", "--column", "year=", "--format", "json")
    assert [json.loads(line)["year"] for line in run.out.splitlines()] == [None]
    assert "Sheet “Later” was left out: it was not chosen." in run.err
