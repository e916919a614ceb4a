"""From a ranking to a list, on links small enough to check by eye."""

import numpy as np
import pytest

from topicscope.core.linking.links import Links
from topicscope.core.missing.concepts import Concepts, LinkedPapers
from topicscope.core.missing.lists import ListMaker, RankedPaper
from topicscope.core.missing.said import stemmed
from topicscope.core.papers.paper import Paper


def listed(ranked, abstracts=None, title="Wasps", text="They sting."):
    """The list of a paper whose neighbours mention the ranked titles: by default, one each."""
    neighbours = tuple(Paper((str(at),), "Bees", one) for at, one in enumerate(abstracts or ranked))
    titles = tuple(sorted(ranked))
    mentions = sorted(
        (at, neighbour.text.index(name), topic, len(name))
        for at, neighbour in enumerate(neighbours)
        for topic, name in enumerate(titles)
        if (name in neighbour.abstract if abstracts else name == neighbour.abstract)
    )
    holder, start, topic, length = np.array(mentions, np.int32).T
    kinds, confidence = ("phrase",) * len(titles), np.ones(len(mentions), np.float32)
    links = Links(len(neighbours), titles, kinds, holder, topic, start, start + length, confidence)
    background = LinkedPapers(neighbours, links)
    concepts, paper = Concepts(background, background), Paper(("2",), title, text)
    (words,) = stemmed([paper.text])
    columns = concepts.columns(ranked).tolist()
    given = RankedPaper(
        paper, (), words, [], frozenset(), columns, [1] * len(ranked), list(range(len(neighbours))), []
    )
    return ListMaker(concepts, "paper").advise([given], np.array(columns), top=10)[0]


@pytest.mark.parametrize(
    "twins",
    [
        ["Data heterogeneity", "Heterogeneous data"],
        ["BLEU", "BLEU score"],
        ["RCP4.5", "RCP8.5"],
        ["Convolutional neural network", "CNN"],
        ["Feedforward", "Feed-forward"],
        ["Spike protein", "S protein"],
        ["Intermediary", "Intermediation"],
    ],
)
def test_no_list_holds_one_idea_twice(twins):
    assert [topic.title for topic in listed([*twins, "Pollen"]).missing] == [twins[0], "Pollen"]


def test_topics_of_the_same_papers_are_one_idea():
    advice = listed(["Anosmia", "Olfaction", "Pollen"], ["Anosmia harms Olfaction."] * 2 + ["Pollen"])
    assert [topic.title for topic in advice.missing] == ["Anosmia", "Pollen"]


def test_what_the_text_says_or_the_title_nearly_says_is_left_out():
    advice = listed(
        ["Fairness criteria", "Sparse coding", "France", "Triptan therapy", "Pollen"],
        title="On fairness",
        text="Codes are sparse. Triptans help.",
    )
    assert [topic.title for topic in advice.missing] == ["Pollen"]
    assert advice.implied[0] == "Sparse coding"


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
    (topic,) = listed(["Pollen"], [abstract]).missing
    assert (topic.sentence, topic.phrase) == (sentence, "Pollen")
