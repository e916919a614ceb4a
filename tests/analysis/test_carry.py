from dataclasses import replace

import numpy as np

from tests.analysis.small_map import small_map, summary_names
from topicscope.core.analysis.carry import carry
from topicscope.core.analysis.edit import Edit, OwnTopic
from topicscope.core.analysis.graph_changes import merged
from topicscope.core.analysis.marks import NO_MARKS, Marks
from topicscope.core.analysis.revise import revise
from topicscope.core.summary.grow import grow


def birds(owl, crow="Crow"):
    return small_map([[owl], [owl], [crow]], edges=[("Bird", owl), ("Bird", crow)])


def test_titles_carry_over_in_another_spelling():
    edits, marks = carry(
        [Edit("move", "Crow", "Barn-owls")],
        Marks(topic_notes={"Barn-owls": "Hm"}),
        birds("Barn-owls"),
        birds("Barn owl"),
    )
    assert edits == (Edit("move", "Crow", "Barn owl"),)
    assert marks.topic_notes == {"Barn owl": "Hm"}


def test_a_phrase_follows_its_mentions_to_an_article():
    old, new = birds("Owl"), birds("Strigiformes")
    spans = {"start": np.full(3, 8), "end": np.full(3, 11)}
    old = replace(old, links=replace(old.links, **spans))
    new = replace(new, links=replace(new.links, **spans), papers=old.papers)
    assert carry([Edit("pin", "Owl")], NO_MARKS, old, new)[0] == (Edit("pin", "Strigiformes"),)


def test_what_the_new_map_lacks_is_kept_and_reported():
    edits, marks = carry([Edit("pin", "Owl")], Marks(starred={"gone"}), birds("Owl"), birds("Swan"))
    assert (edits, marks.starred) == ((Edit("pin", "Owl"),), {"gone"})
    assert revise(birds("Swan"), edits).revision.unapplied == {0}


def test_hiding_does_not_pass_to_a_topic_that_absorbed_the_hidden_one():
    old = birds("Owl")
    graph = merged(old.graph, 1, 2)
    new = replace(old, graph=graph, summary=grow(graph))
    assert "Crow" in summary_names(revise(new, carry([Edit("hide", "Owl")], NO_MARKS, old, new)[0]))


def test_own_topics_keep_their_names():
    edits = (Edit("own", scheme=(OwnTopic("Owls", papers=("p0",)),)), Edit("hide", "Owls"))
    assert carry(edits, NO_MARKS, birds("Owl"), birds("Owl"))[0] == edits


def test_papers_from_another_service_are_known_by_doi_or_title():
    old = birds("Owl")
    first, second, third = old.papers
    papers = (replace(first, doi="10.1/A"), replace(second, title="On the night vision of owls"), third)
    theirs = tuple(
        replace(paper, ids=(f"W{row}",), doi=paper.doi.lower()) for row, paper in enumerate(papers)
    )
    edits, marks = carry(
        [Edit("exclude", papers=("p0", "p2"))],
        Marks(read={"p1"}),
        replace(old, papers=papers),
        replace(old, papers=theirs),
    )
    assert (edits[0].papers, marks.read) == (("W0", "p2"), {"W1"})
