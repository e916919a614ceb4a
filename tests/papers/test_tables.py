import pytest

from tests.papers.samples import ANTS, BEES, MOTHS, reading, skipped, texts
from tests.papers.writers import workbook
from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.reading import UnclearTextColumn

BOTH = [("Bees", BEES), ("Ants", ANTS)]


@pytest.mark.parametrize(
    "above",
    [
        '"About the data: exported today, by title, year"\n',
        "My search\n\n,,\nDate,2024\n",
        "sep=,\n",
        "Title,Bees\n",
    ],
)
def test_rows_above_the_header(above):
    assert texts(f'{above}Title,Abstract,Year\nBees,{BEES},2020\nAnts,"{ANTS}",2021\n') == BOTH


@pytest.mark.parametrize(
    "header", ["Title;Abstract", "Titel;Zusammenfassung", " TÍTULO ;Resumen", "题名;摘要"]
)
def test_semicolons_and_local_headers(header):
    assert texts(f"{header}\nBees;{BEES}\nAnts;{ANTS}\n") == BOTH


def test_rows_wider_and_narrower_than_the_header():
    table = f"title,abstract,year\nBees,{BEES},2020,,spare\nAnts,{ANTS},2021\nMoths\n"
    assert texts(table) == [*BOTH, ("Moths", "")]
    assert reading(table).records[1].year == 2021


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        ('The "good" bee', 'The "good" bee'),
        ('"The "good" bee"', 'The "good" bee'),
        ('"The "good", the bad"', 'The "good", the bad'),
        ('"The bee is "good""', 'The bee is "good"'),
        ('"Good" bees', '"Good" bees'),
        ('"Unclosed bees', '"Unclosed bees'),
        ('A 5" hive', 'A 5" hive'),
    ],
)
@pytest.mark.parametrize("abstract", [BEES, f'"{BEES}"'])
@pytest.mark.parametrize("mark", ",\t")
def test_unmatched_quotes_in_a_title(cell, title, abstract, mark):
    rows = [("title", "abstract", "year"), (cell, abstract, "2020"), ('"Ants"', f'"{ANTS}"', "2021")]
    assert texts("\n".join(map(mark.join, rows))) == [(title, BEES), BOTH[1]]


def test_unmatched_quotes_in_a_row_of_several_lines():
    table = 'title,abstract,year\n"A "good" bee","One.\nTwo.",2020\nAnts,Three.,2021\n'
    assert texts(table) == [('A "good" bee', "One. Two."), ("Ants", "Three.")]


def test_a_row_without_text_is_named():
    assert skipped(f"title,abstract,year\nBees,{BEES},2020\n,,\n,,2021\n") == [
        ("row 4", "it has no title and no abstract")
    ]


def test_web_of_science_keywords_are_not_ids():
    (record,) = reading("PT\tAU\tTI\tSO\tID\tUT\nJ\tLi, A\tBees\tApis\tDANCE; HIVE\tWOS:1\n").records
    assert (record.id, record.venue) == ("WOS:1", "Apis")


def test_a_field_per_row():
    table = f'"TITLE","Bees"\n"AUTHOR NAMES","Li A.","Roy B."\n"ABSTRACT","{BEES}"\n\n'
    table += f'"TITLE","Ants"\n"ABSTRACT","{ANTS}"\n'
    assert texts(table) == BOTH
    assert reading(table).records[0].authors == ("Li A.", "Roy B.")


def test_details_are_kept():
    header = "Title,Authors,Source title,PubYear,DOI,Link,Times cited"
    row = 'Bees,"Li, A., Roy, B.",Apis,2020.0,https://doi.org/10.1234/AB,https://example.org/1,"1,204"'
    (paper,) = reading(f"{header}\n{row}\n").papers
    assert (paper.authors, paper.venue, paper.year) == (("Li, A.", "Roy, B."), "Apis", 2020)
    assert (paper.doi, paper.url, paper.citations) == ("10.1234/ab", "https://example.org/1", 1204)


def test_one_column():
    assert texts(f'abstract\n{BEES}\n"{ANTS}"\n{ANTS}\n', "a.csv") == [("", BEES), ("", ANTS), ("", ANTS)]
    assert texts("Title\nBees, wasps\nAnts\nMoths\n") == [("Bees, wasps", ""), ("Ants", ""), ("Moths", "")]


@pytest.mark.parametrize("header", ["nr,stuff\n", "id,text\n", ""])
def test_the_only_column_of_prose_is_the_text(header):
    assert texts(f"{header}1,{BEES}\n2,{MOTHS}\n", "a.csv") == [("", BEES), ("", MOTHS)]


def test_an_unclear_text_column_is_asked_for():
    table = f'left,right\n{BEES},"{ANTS}"\n{MOTHS},{BEES}\n'
    with pytest.raises(UnclearTextColumn, match="--text-column") as raised:
        reading(table, "a.csv")
    assert (raised.value.file, raised.value.columns) == ("a.csv", ("left", "right"))
    assert raised.value.preview[0] == (BEES, ANTS)
    assert texts(table, text_column="Right") == [("", ANTS), ("", BEES)]


def test_a_chosen_column_overrides_and_must_exist():
    table = f"title,abstract,mine\nBees,{BEES},{MOTHS}\n"
    assert texts(table, text_column="mine") == [("Bees", MOTHS)]
    with pytest.raises(TopicScopeError, match=r"no column “mien”.*mine"):
        reading(table, text_column="mien")


def test_names_are_not_taken_for_an_abstract():
    assert texts('Title,Description\nBees,"Li A, van Roy B, Fox C."\n') == [("Bees", "")]


def test_papers_on_later_sheets():
    cover, header = [["Exported today"], ["Query", "insects"]], ["Title", "Abstract", "Year"]
    book = workbook(
        cover, [], [["Results"], header, ["Bees", BEES, 2020]], [header, ["Ants", ANTS, 2021], ["", "", 7]]
    )
    assert texts(book) == BOTH
    assert reading(book).records[0].year == 2020
    assert skipped(book)[0][0] == "row 3 of sheet S4"


def test_a_web_page_saved_as_excel():
    rows = "".join(
        f"<tr><td>{title}</td><td>{text}</td></tr>" for title, text in [("Title", "Abstract"), *BOTH]
    )
    assert texts(f"<html><body><table>{rows}</table></body></html>", "a.xls") == BOTH


def test_a_spreadsheet_s_separators_and_totals():
    read = reading('title,year\nBees,"2,019"\nTotal,2019\n')
    assert [(record.title, record.year) for record in read.records] == [("Bees", 2019)]
    assert read.files[0].skipped[0].reason == "it is a row of totals"
