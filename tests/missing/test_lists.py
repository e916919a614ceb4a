"""From a ranking to a list, on links small enough to check by eye."""

import numpy as np
import pytest

from topicscope.core.linking.links import Links
from topicscope.core.missing.concepts import Concepts, LinkedPapers
from topicscope.core.missing.lists import Candidates, ListMaker
from topicscope.core.missing.said import stemmed
from topicscope.core.papers.paper import Paper


def listed(ranked, abstract=None, title="Wasps", text="They sting."):
    """The list of a paper whose one neighbour mentions the ranked titles."""
    neighbour = Paper(("1",), "Bees", abstract or ". ".join(ranked))
    titles = tuple(sorted(ranked))
    mentions = sorted((neighbour.text.index(name), topic, len(name)) for topic, name in enumerate(titles))
    start, topic, length = np.array(mentions, np.int32).T
    kinds, confidence = ("phrase",) * len(titles), np.ones(len(titles), np.float32)
    background = LinkedPapers(
        (neighbour,), Links(1, titles, kinds, 0 * topic, topic, start, start + length, confidence)
    )
    concepts, paper = Concepts(background, background), Paper(("2",), title, text)
    (words,) = stemmed([paper.text])
    columns = concepts.columns(ranked).tolist()
    given = Candidates(paper, (), words, [], frozenset(), columns, [1] * len(ranked), [0], [])
    return ListMaker(concepts, "paper").advise(given, top=10)


@pytest.mark.parametrize(
    "twins",
    [
        ["Data heterogeneity", "Heterogeneous data"],
        ["BLEU", "BLEU score"],
        ["RCP4.5", "RCP8.5"],
        ["Convolutional neural network", "CNN"],
        ["Feedforward", "Feed-forward"],
    ],
)
def test_no_list_holds_one_idea_twice(twins):
    assert [topic.title for topic in listed([*twins, "Pollen"]).missing] == [twins[0], "Pollen"]


def test_what_the_text_says_or_the_title_nearly_says_is_left_out():
    advice = listed(
        ["Fairness criteria", "Sparse coding", "France", "Pollen"],
        title="On fairness",
        text="Codes are sparse.",
    )
    assert [topic.title for topic in advice.missing] == ["Pollen"]
    assert advice.implied == ("Sparse coding",)


@pytest.mark.parametrize(
    ("abstract", "sentence"),
    [
        (
            "They dance. As Frisch et al. saw, e.g. in May, Pollen sticks. Ants march.",
            "As Frisch et al. saw, e.g. in May, Pollen sticks.",
        ),
        ("Pollen", "Pollen"),
        ("so " * 100 + "Pollen" + " so" * 100, "…" + "so " * 53 + "Pollen" + " so" * 53 + "…"),
    ],
)
def test_the_quote_is_the_sentence_of_the_mention(abstract, sentence):
    (topic,) = listed(["Pollen"], abstract).missing
    assert (topic.sentence, topic.phrase) == (sentence, "Pollen")
