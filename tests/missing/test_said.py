import pytest

from topicscope.core.missing.said import WINDOW, names_of, stemmed


def says(text, title, *phrases):
    (read,) = stemmed([text])
    return read.says(names_of([title], phrases))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("We train feed-forward neural networks.", "Feedforward neural network"),
        ("We train feedforward nets.", "Feed-forward"),
        ("Deaths from Covid19 rose.", "COVID-19"),
        (r"We run \(N\)-body simulations.", "N-body simulation"),
        ("Halos of (primordial) black holes", "Primordial black hole"),
        ("A randomized, double-blind, placebo-controlled trial", "Randomized controlled trial"),
        ("We pool twelve RCTs.", "Randomized controlled trial"),
        ("The data are heterogeneous.", "Data heterogeneity"),
        ("Oestrogen shrinks the tumours.", "Tumor"),
        ("It was a cross-over study.", "Crossover design"),
        ("We cluster the genes.", "Cluster analysis"),
        ("Solving Schrodinger's equations", "Schrödinger equation"),
        ("A Transformer reads it.", "Transformer (machine learning model)"),
    ],
)
def test_a_text_says_a_topic_in_another_form(text, title):
    assert says(text, title)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Those who were ill stayed at home.", "WHO"),
        ("Each particle is tracked.", "Art"),
        ("We give a vitamin.", "Vitamin D"),
        ("Black holes merge.", "Primordial black hole"),
        ("A decision is made, " + "and then " * WINDOW + "the tree is felled.", "Decision tree"),
    ],
)
def test_a_text_does_not_say_a_topic_by_chance(text, title):
    assert not says(text, title)


def test_a_topic_is_also_known_by_what_other_papers_call_it():
    assert not says("She had a heart attack.", "Myocardial infarction")
    assert says("She had a heart attack.", "Myocardial infarction", "heart attacks")
