import json
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.linking.texts import found_in, mentions, papers_of, provider_of
from topicscope.core.example import example_papers, example_provider
from topicscope.core.example.wiki import example_dump
from topicscope.core.linking.linker import prepare
from topicscope.core.linking.named import named_topics
from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import link_papers
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.dump import read_pages
from topicscope.core.wikipedia.index import LocalIndex
from topicscope.core.wikipedia.pages import Page

NETWORK = "Convolutional neural network"


@pytest.mark.parametrize(
    "written",
    [
        "convolutional neural network", "convolutional neural networks", "Convolutional Neural Networks",
        "convolutional neural-network", "convolu- tional neural network", "convolutional\nneural network",
        "convolutional <i>neural</i> network", r"convolutional \emph{neural} network",
        "convolutional&nbsp;neural network",
    ],
)  # fmt: skip
def test_a_term_is_found_with_its_span_however_it_is_written(written):
    assert (NETWORK, written) in found_in(f"We use deep learning with a {written}, and report on it.")


def test_the_longer_of_two_nested_terms_wins():
    assert [title for title, _ in found_in("We train a convolutional neural network.")] == [NETWORK]


@pytest.mark.parametrize("text", ["deep. Learning", "deep, learning", "deep $x^2$ learning"])
def test_no_term_runs_across_punctuation_or_a_formula(text):
    assert "Deep learning" not in dict(found_in(f"It is {text} that we study."))


def test_an_abbreviation_means_what_the_text_defines():
    found = found_in("We study reinforcement learning (RFL). Since RFL is slow, we use deep learning.")
    assert ("Reinforcement learning", "RFL") in found


def test_a_paper_borrows_the_collections_abbreviation():
    papers = papers_of("Agents learn by RFL.", "We study reinforcement learning (RFL) in games.")
    assert ("Reinforcement learning", "RFL") in mentions(papers, example_provider())


def test_a_publishers_notice_is_no_topic():
    wiki = provider_of(
        {"All rights reserved": "A notice.", "Elsevier": "A firm.", "Plate tectonics": "A theory."}
    )
    papers = papers_of("We review plate tectonics. © 2020 Elsevier Ltd. All rights reserved.")
    assert mentions(papers, wiki) == [("Plate tectonics", "plate tectonics")]


def test_a_plain_word_is_not_an_acronym_or_a_song():
    pages = {"ROOT": "A program.", "Deep Water": "A song. [[Category:1999 songs]]", "Xylem": "A tissue."}
    pages |= {f"Chart {n}": "[[Deep Water]] was a hit." for n in range(3)}
    pages |= {f"Note {n}": "See [[ROOT]]." for n in range(9)}
    wiki = provider_of(pages | {f"Plant {n}": "Its [[xylem]] reaches deep water." for n in range(30)})
    assert dict(mentions(papers_of("The xylem of a root lifts deep water."), wiki)).keys() == {"Xylem"}
    assert "ROOT" in dict(mentions(papers_of("We plot the xylem with ROOT."), wiki))


@pytest.mark.parametrize(
    ("context", "sense"),
    [
        ("page cache, device driver and system call", "Kernel (operating system)"),
        ("vector space, linear map and null space", "Kernel (algebra)"),
    ],
)
def test_the_collection_decides_between_senses(context, sense):
    fields = {
        "Kernel (operating system)": ["Page cache", "Device driver", "System call"],
        "Kernel (algebra)": ["Vector space", "Linear map", "Null space"],
    }
    pages = {}
    for kernel, others in fields.items():
        text = f"[[{kernel}|kernel]], [[" + "]], [[".join(others) + f"]]. [[Category:Around {others[0]}]]"
        pages |= dict.fromkeys([kernel, *others, *(f"Note {n} on {others[0]}" for n in range(8))], text)
    papers = papers_of("We study the kernel.", f"We study the {context}.")
    assert mentions(papers, provider_of(pages)) == [(sense, "kernel")]


def test_a_record_with_topics_is_taken_as_linked():
    paper = Paper(("a",), abstract="We use deep learning.", topics=("Geology",))
    assert mentions([paper], example_provider()) == [("Geology", "")]


def test_a_given_title_that_wikipedia_lacks_is_a_phrase():
    links = link_papers([Paper(("a",), topics=("astro-ph.CO", "Deep learning"))], example_provider())
    assert dict(zip(links.titles, links.kinds, strict=True)) == {
        "astro-ph.CO": "phrase",
        "Deep learning": "article",
    }


def test_a_word_whose_only_article_is_of_another_field_stays_a_phrase(tmp_path):
    chemistry = "[[Distillation]] separates liquids by boiling them in a [[retort]]. [[Category:Separation processes]]"
    notes = [
        Page(title, chemistry) for title in ("Distillation", "Retort", *(f"Still {n}" for n in range(5)))
    ]
    (dump := tmp_path / "wiki.xml").write_bytes(example_dump())
    wiki = LocalIndex("a small wiki", encyclopedia_of([*read_pages(dump), *notes]))
    papers = [
        replace(paper, abstract=f"{paper.abstract} For {paper.title.lower()} we rely on distillation.")
        for paper in example_papers()[:20]
    ]
    links = link_papers([*papers, *example_papers()[20:]], wiki)
    assert links.kinds[links.titles.index("Distillation")] == "phrase"


def test_the_command_lists_unlikely_phrases_only_on_request(cli):
    some, every = (
        [
            topic
            for line in cli("link", "--example", "--format", "json", *more).out.splitlines()
            for topic in json.loads(line)["topics"]
        ]
        for more in ([], ["--all"])
    )
    assert len(some) < len(every)
    assert min(topic["confidence"] for topic in some if topic["kind"] == "phrase") >= 0.5


def test_the_order_of_the_papers_does_not_matter():
    papers = example_papers()
    order = random.Random(0).sample(range(len(papers)), len(papers))
    links, shuffled = (
        link_papers(some, example_provider()) for some in (papers, [papers[at] for at in order])
    )
    assert [shuffled.mentions(at) for at in range(len(order))] == [links.mentions(at) for at in order]


def test_a_text_names_a_topic_inside_a_longer_one_too():
    tokens = prepare(papers_of("We train a convolutional neural network."))
    assert {NETWORK, "Artificial neural network"} <= set(
        named_topics(tokens, example_provider().tables).titles
    )


PIECES = [
    "deep learning",
    "- ",
    "\n",
    "<b>",
    "$",
    "\\emph{",
    "(",
    ")",
    "CNN",
    " ",
    "é",
    "&amp;",
    "\u00ad",
    "©",
    "1",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_spans_that_start_and_end_in_words(text):
    paper = replace(papers_of(f"{text}. We use reinforcement learning")[0], title="On deep learning")
    found = mentions([paper], example_provider())
    assert found[0] == ("Deep learning", "deep learning")
    assert all(span[0].isalnum() and span[-1].isalnum() for _, span in found)
