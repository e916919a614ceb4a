from dataclasses import replace

from topicscope.core.missing.advisor import Advisor
from topicscope.core.missing.concepts import LinkedPapers
from topicscope.core.missing.unmentioned import unmentioned
from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import link_papers

TERMS = ("Causal inference", "Confounding", "Observational study")
DEFINITIONS = {
    "Collider bias": "In causal inference, collider bias is an error that resembles confounding.",
    "Rubin causal model": "It is an approach to causal inference and confounding based on potential outcomes.",
    "Lurking variable": "A lurking variable, or observational study, is causal inference with confounding.",
    "Prolog": "Prolog is a language once used for causal inference with confounding.",
    "Sample selection": "Sample selection is a step of causal inference that can cause confounding.",
    "Tea tasting": "Tea tasting is a pastime.",
}


class Wiki:
    def define(self, titles):
        return [DEFINITIONS.get(title, "") for title in titles]


def linked(papers):
    return LinkedPapers(tuple(papers), link_papers(papers, None))


def test_a_gap_is_defined_in_the_fields_terms_and_is_no_name_and_nothing_that_papers_say():
    texts = [
        Paper((f"paper {n}",), f"Study {n}", "We select a sample.", topics=(*TERMS, "Potential outcomes"))
        for n in range(12)
    ]
    collection = linked(texts)
    kinds = tuple(
        "phrase" if title == "Potential outcomes" else "article" for title in collection.links.titles
    )
    collection = replace(collection, links=replace(collection.links, kinds=kinds))
    articles = [Paper((title,), topics=tuple(DEFINITIONS)) for title in TERMS]
    articles += [Paper((title,), topics=TERMS) for title in DEFINITIONS]
    articles += [Paper((f"Far {n}",), topics=("Tea",)) for n in range(100)]
    (gap,) = unmentioned(Advisor(collection, linked(articles)), Wiki())
    assert gap.title == "Collider bias"
    assert dict(gap.terms) == {"Causal inference": 12, "Confounding": 12}
