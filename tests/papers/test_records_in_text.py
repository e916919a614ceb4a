"""Tagged formats, BibTeX, JSON, XML and databases' text exports."""
# ruff: noqa: E501

import json

import pytest

from tests.papers.samples import ANTS, BEES, PAPERS, reading, texts
from tests.papers.writers import WRITERS

BOTH = [("Bees", BEES), ("Ants", ANTS)]
TWO_RECORDS = {
    "loose lines in RIS": "Provider: X\n\n1.\nTY  - JOUR\nTI  - Bees\nAB  - {0}\nER  -\nLink: x\n2.\nTY  - JOUR\nTI  - Ants\nAB  - {1}\nER  -\nThe end",
    "T1 and N2": "TY  - JOUR\nT1  - Bees\nN2  - {0}\nER  - \nTY  - JOUR\nT1  - Ants\nAB  - \nN2  - {1}\nER  - ",
    "N2 and AB": "TY  - JOUR\nTI  - Bees\nT1  - Bees\nN2  - {0}\nAB  - {0}\nER  - \nTY  - JOUR\nTI  - Ants\nAB  - {1}\nAB  - {1}\nER  - ",
    "a stand-in in AB": "TY  - JOUR\nTI  - Bees\nAB  - [No abstract available]\nN2  - {0}\nER  - \nTY  - JOUR\nTI  - Ants\nAB  - {1}\nER  - ",
    "no end tags": "TY - JOUR\nTI - Bees\nAB - {0}\n\nTY - JOUR\nTI - Ants\nAB - {1}",
    "no type tags": "TI  - Bees\nAB  - {0}\nER  - \nTI  - Ants\nAB  - {1}\nER  - ",
    "Ovid tagged": "<1. >\nVN  - Ovid\nTI  - Bees\nAB  - {0}\n\n<2. >\nVN  - Ovid\nTI  - Ants\nAB  - {1}\n",
    "Ovid text": "<1>\nTitle\n  Bees\nAbstract\n  {0}\nLanguage\n  English\n\n<2>\nTitle\n  Ants\nAbstract\n  {1}\n",
    "RefWorks": "RT Journal Article\nT1 Bees\nAB {0}\n\nRT Journal Article\nT1 Ants\nAB {1}\n",
    "Cochrane text": "Record #1 of 2\nID: C1\nTI: Bees\nAB: {0}\nUS: x\n\nRecord #2 of 2\nID: C2\nTI: Ants\nAB: {1}\n",
    "ProQuest text": "_" * 60 + "\n\nBees\n\nAbstract: {0}\n\nLinks: x\n\nTitle: Bees\n\n" + "_" * 60 + "\n\nAnts\n\nAbstract: {1}\n\nTitle: Ants\n",
    "typed labels": "Title: Bees\nAbstract: {0}\n\nTitle: Ants\nAbstract:\n{1}",
    "PubMed abstracts": "1. Apis. 2020 Jan;1:2. doi: 10.1234/a.\n\nBees\n\nLi A(1).\n\nAuthor information:\n(1)A hive.\n\n{0}\n\n© 2020 X.\n\nDOI: 10.1234/a\nPMID: 1\n\n\n2. Apis. 2021;2:3.\n\nAnts\n\n[Article in German]\n\nRoy B.\n\n{1}\n\nPMID: 2 [Indexed for MEDLINE]\n",
    "Scopus text": "Scopus\nEXPORT DATE: 1 May 2024\n\nLi A.\nBees\n(2020) Apis, 1\n\nABSTRACT: {0}\nSOURCE: Scopus\n\nRoy B.\nAnts\n(2021) Apis, 2\n\nABSTRACT: {1}\nSOURCE: Scopus\n",
    "ScienceDirect text": "Ana Li,\nBees,\nApis,\nVolume 1,\n2020,\n(https://www.sciencedirect.com/1)\nAbstract: {0}\nKeywords: a\n\nBen Roy,\nAnts,\nApis,\n2021,\n(https://www.sciencedirect.com/2)\nAbstract: {1}\n",
    "IEEE text": 'A. Li, "Bees," in Apis, 2020, doi: 10.1234/a.\nAbstract: {0}\nURL: https://ieeexplore.ieee.org/1\n\nB. Roy, "Ants," Apis, 2021.\nAbstract: {1}\nURL: https://ieeexplore.ieee.org/2\n',
    "repeated BibTeX keys and fields": "@article{{a,title={{Bees}},url={{x}},url={{y}},abstract={{{0}}}}}@article{{a,\nTITLE=\"Ants\",abstract={{{1}}}}}",
    "BibTeX without keys or commas": "% a note\n@string{{b = \"Be\"}}\n@article{{title = b # \"es\",\nabstract={{{0}}}}}\n@article{{,title={{Ants}}\nabstract={{{1}}}}}",
    "wrapped JSON": '{{"meta": [{{"n": 2}}], "hits": {{"list": [{{"data": {{"title": "Bees", "abstractNote": "{0}"}}}}, {{"title": ["Ants"], "abstractText": "{1}"}}]}}}}',
    "JSON by id": '{{"a": {{"title": "Bees", "text": "{0}"}}, "b": {{"title": "Ants", "text": "{1}"}}}}',
    "indented JSON objects": '{{\n "title": "Bees",\n "abstract": "{0}"\n}}\n{{\n "title": "Ants",\n "abstract": "{1}"\n}}',
    "Atom": '<feed xmlns="urn:x"><title>Q</title><entry><title>Bees</title><summary>{0}</summary><x:y/></entry><entry><title>Ants</title><summary>{1}</summary></entry></feed>',
    "EBSCO XML": "<records><rec><controlInfo><artinfo><tig><atl>Bees</atl></tig><ab>{0}</ab></artinfo></controlInfo></rec><rec><artinfo><tig><atl>Ants</atl></tig><ab>{1}</ab></artinfo></rec></records>",
}  # fmt: skip


@pytest.mark.parametrize("form", TWO_RECORDS)
def test_forms_of_two_records(form):
    assert texts(TWO_RECORDS[form].format(BEES, ANTS)) == BOTH


def test_repeated_tags_and_unmarked_lines_continue_an_abstract():
    assert texts("TY  - JOUR\nAB  - One.\nAB  - Two.\nThree.\nER  - ") == [("", "One. Two. Three.")]
    assert texts("Title: Bees\nAbstract: One.\nMethods: Two.\nKeywords: x") == [
        ("Bees", "One. Methods: Two.")
    ]


def test_details_of_a_medline_record():
    tags = "PMID- 7\nTI  - Bees\nLID - S12 [pii]\nLID - 10.1234/A [doi]\nJT  - Apis\nPT  - Retracted Publication\n"
    (paper,) = reading(tags).papers
    assert (paper.id, paper.doi, paper.venue, paper.retracted) == ("7", "10.1234/a", "Apis", True)


def test_latex_in_bibtex():
    entry = r"""@article{a, title={{G}{\"o}del \& Erd\H{o}s on \emph{na\"{\i}ve} $\alpha$--sets in \{DNA\}},
        author={Mu{\~n}oz, J. and {Bees and Ants Group}}, doi={10.1234/a\_b}, note={cited By 12},
        abstract={From \$5 to 10\%, p{\textless}0.05 and 20% more.}}"""
    (paper,) = reading(entry).papers
    assert paper.title == "Gödel & Erdős on naïve α–sets in DNA"
    assert paper.abstract == "From $5 to 10%, p<0.05 and 20% more."
    assert (paper.authors, paper.doi, paper.citations) == (
        ("Muñoz, J.", "Bees and Ants Group"),
        "10.1234/a_b",
        12,
    )


def test_a_topics_list_needs_no_text():
    records = reading('{"id": 7, "topics": ["Bee", "Dance"]}\n{"id": "x", "topics": []}\n').papers
    assert [(record.id, record.topics) for record in records] == [("7", ("Bee", "Dance")), ("x", ())]


def test_openalex_abstracts_are_rebuilt_and_its_topics_are_not_links():
    index = {"dance": [1, 3], "Bees": [0], "a": [2]}
    works = [
        {"display_name": "Bees", "abstract_inverted_index": index, "topics": t} for t in ([{"id": 1}], [])
    ]
    for record in reading(json.dumps({"results": works})).records:
        assert (record.abstract, record.topics) == ("Bees dance a dance", None)


def test_xml_entities_are_not_resolved(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden", encoding="utf-8")
    doctype = f'<!DOCTYPE x [<!ENTITY outer SYSTEM "{secret.as_uri()}"><!ENTITY inner "hidden">]>\n<PubmedArticleSet>'
    xml = WRITERS["PubMed XML"](PAPERS).decode().replace("<PubmedArticleSet>", doctype)
    assert (
        texts(xml.replace("Why moths", "&outer; &inner; &alpha;&#946; &"))[2][0]
        == "&outer; &inner; αβ & circle lamps"
    )


def test_json_lines_with_comments_and_trailing_commas():
    assert texts('// saved today\n{"title": "Bees"},\n{"title": "Ants",}\n') == [("Bees", ""), ("Ants", "")]
