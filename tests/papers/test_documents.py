"""Plain text, whole papers and drafts."""

from textwrap import fill

import pytest

from tests.papers.samples import ANTS, BEES, MOTHS, reading, texts
from tests.papers.writers import pdf, word_document
from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.draft_text import draft_references, read_draft
from topicscope.core.papers.read import read_files

TITLE = "The dance of bees"
PARTS = (TITLE, "Ana Li", "Abstract", BEES, "1 Introduction", ANTS, "References", "Frisch, K. Wasps. 1967.")
LATEX = rf"""\documentclass{{article}}\usepackage{{wasps}}\title{{The dance of \emph{{bees}}}}
\begin{{document}}\maketitle % wasps
\begin{{abstract}}{BEES}\end{{abstract}}
\section{{Introduction}}\label{{wasps}}{ANTS}\citep[p.~2]{{wasps}}
\begin{{equation}} wasps = 1 \end{{equation}}
\begin{{thebibliography}}{{9}}\bibitem{{a}} Wasps.\end{{thebibliography}}\end{{document}}"""
MANUSCRIPTS = {
    "text": "\n\n".join(PARTS).encode(),
    "Markdown": f"# {TITLE}\n\n## Abstract\n\n{BEES}\n\n## Introduction\n\n*{ANTS}* [x](wasps.html) [@wasps]\n\n"
    "```\nwasps\n```\n\n## References\n\n1. Wasps.".encode(),
    "LaTeX": LATEX.encode(),
    "Word": word_document(*PARTS),
    "PDF": pdf((8, "Journal of Hives 12"), (20, TITLE), *((10, part) for part in PARTS[1:])),
}


@pytest.mark.parametrize("between", ["\n\n", "\r\n \r\n\r\n", "\n---\n", "\n"])
def test_abstracts_between_blank_lines(between):
    assert texts(between.join([BEES, ANTS, MOTHS])) == [("", BEES), ("", ANTS), ("", MOTHS)]


def test_wrapped_lines_are_not_titles_or_rows():
    assert texts("\n\n".join(fill(text, 40) for text in (BEES, ANTS))) == [("", BEES), ("", ANTS)]
    screening = "We screened by year, title, abstract, and text.\nFew were left."
    assert texts(f"{screening}\n\n{BEES}") == [("", screening.replace("\n", " ")), ("", BEES)]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\nAbstract\n"])
def test_titles_above_abstracts(between):
    assert texts(f"Bees{between}{BEES}\n\nAnts{between}{fill(ANTS, 50)}") == [("Bees", BEES), ("Ants", ANTS)]


def test_a_list_of_titles():
    titles = ["The dance of bees", "Trails of ants", "Why moths circle lamps"]
    assert texts("\n".join(titles)) == [(title, "") for title in titles]


def test_a_file_for_each_paper():
    files = [f"Bees\n\n{BEES}\n\n{ANTS}", MOTHS, f"{ANTS}\n\n{MOTHS}"]
    records = read_files([(f"{n}.txt", text.encode()) for n, text in enumerate(files)]).records
    assert [record.text for record in records] == [f"Bees\n{BEES} {ANTS}", f"\n{MOTHS}", f"\n{ANTS} {MOTHS}"]


def test_several_files_of_several_abstracts():
    assert (
        len(read_files([("a", f"{BEES}\n\n{ANTS}".encode()), ("b", f"{MOTHS}\n\n{ANTS}".encode())]).records)
        == 4
    )


@pytest.mark.parametrize("format", MANUSCRIPTS)
def test_a_manuscript_is_one_paper(format):
    assert texts(MANUSCRIPTS[format]) == [(TITLE, BEES)]


@pytest.mark.parametrize("format", MANUSCRIPTS)
def test_a_draft_is_all_its_prose_and_nothing_else(format):
    draft = read_draft(("draft", MANUSCRIPTS[format]))
    assert all(part in draft for part in (TITLE, BEES, ANTS))
    assert "wasps" not in draft.lower()
    assert not set(draft) & set("\\{}#*[]")


def test_a_document_without_an_abstract_gives_its_opening():
    assert texts(word_document(TITLE, BEES, ANTS)) == [(TITLE, f"{BEES} {ANTS}")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(), "scan"),
        (MANUSCRIPTS["PDF"][:200], "damaged"),
        (b"{\\rtf1 Bees}", "docx"),
        (word_document(""), "text"),
    ],
    ids=["scan", "cut", "rtf", "blank"],
)
def test_documents_without_text_are_refused(content, cause):
    with pytest.raises(TopicScopeError, match=cause):
        reading(content)
    with pytest.raises(TopicScopeError, match=cause):
        read_draft(("draft", content))


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_titles_with_full_stops_or_commas(between):
    abstract = " ".join([BEES, ANTS, MOTHS, BEES])
    assert texts(f"Bees.{between}{abstract}\n\nAnts.{between}{abstract}") == [
        ("Bees.", abstract),
        ("Ants.", abstract),
    ]
    assert texts(f"Bees, ants{between}{ANTS}") == [("Bees, ants", ANTS)]


def test_a_title_as_wide_as_the_wrapped_abstract_under_it():
    title, abstract = "How foraging honey bees share the place of food", f"We watched hives. {BEES}"
    assert texts(f"{title}\n{fill(abstract, 50)}\n\nAnts\n{ANTS}") == [(title, abstract), ("Ants", ANTS)]


@pytest.mark.parametrize(
    "draft",
    [
        "Bees dance.\n\nReferences\n\nFrisch. The dance language.\n\nAppendix A\n\nMore.",
        r"\begin{document}Bees.\begin{thebibliography}{9} Frisch. \emph{The dance language}.\end{thebibliography}",
    ],
)
def test_a_draft_s_references(draft):
    assert draft_references(("draft", draft.encode())) == "Frisch. The dance language."
    assert draft_references(("draft", b"Bees dance.")) == ""
