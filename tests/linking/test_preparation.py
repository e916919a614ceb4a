"""What is left of the papers' text for linking."""

from dataclasses import replace

from tests.linking.texts import papers_about, papers_of
from topicscope.core.linking.linker import prepare

SUBJECTS = ("bees", "reefs", "malaria", "soil")


def words(tokens):
    return {tokens.vocabulary[word] for word in tokens.word}


def test_sentences_that_papers_share_are_blanked_whatever_their_dates():
    clean = papers_about(*SUBJECTS)
    papers = [
        replace(paper, abstract=f"{paper.abstract} Received {day} March 2020. Download PDF. Cookie settings.")
        for day, paper in enumerate(clean)
    ]
    tokens = prepare(papers)
    assert words(tokens) == words(prepare(clean))
    assert [len(text) for text in tokens.texts] == [len(paper.text) for paper in papers]
    assert not any("PDF" in text for text in tokens.texts)


def test_two_versions_of_a_paper_keep_their_text():
    assert "pollen" in words(
        prepare(papers_of("Bees carry pollen. It is new.", "Bees carry pollen. It is old.", "No."))
    )


def test_a_wholly_repeated_abstract_stays_only_under_a_title_that_suits_it():
    papers = papers_about(*SUBJECTS)
    assert "cookies" not in words(
        prepare([replace(paper, abstract="This site uses cookies.") for paper in papers])
    )
    assert "pollen" in words(
        prepare([replace(paper, title=f"Bees {paper.id}", abstract="Bees carry pollen.") for paper in papers])
    )


def test_a_notice_in_the_middle_of_an_abstract_shifts_no_word():
    [paper] = papers_of(
        "Bees dance. © 2020 Hive Ltd. All rights reserved. We measured the waggle of forty workers in the field."
    )
    tokens = prepare([paper])
    spans = [paper.text[start:end].lower() for start, end in zip(tokens.start, tokens.end, strict=True)]
    assert spans == [tokens.vocabulary[word] for word in tokens.word]
    assert "waggle" in spans
    assert "hive" not in spans
