"""Small wikis and collections, written so that a test can be checked by eye."""

import random

from topicscope.core.papers.paper import Paper
from topicscope.core.pipeline import build_map
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.index import LocalIndex
from topicscope.core.wikipedia.pages import Page

SUBJECTS = {
    "coral bleaching": "reef polyp algae lagoon atoll seawater snorkel heatwave plankton sponge tide diver",
    "malaria vaccine": "parasite mosquito antibody infant dose antigen fever clinic booster village bednet",
    "solar cell": "photovoltaic silicon perovskite voltage panel wafer bandgap inverter rooftop electrode cadmium",
    "honey bee": "hive pollen nectar queen colony forager swarm wax mite blossom orchard beekeeper",
}


def wiki(categories, redirects=None):
    """A provider from the categories of each page."""
    named = [f"Category:{name}" for names in categories.values() for name in names]
    pages = [
        Page(
            title,
            f"{title} is a subject. " + "".join(f"[[Category:{one}]]" for one in categories.get(title, ())),
        )
        for title in dict.fromkeys([*categories, *named])
    ]
    pages += [Page(title, redirect=target) for title, target in (redirects or {}).items()]
    return LocalIndex("a small wiki", encyclopedia_of(pages))


def graph_of(topics_of_papers, provider=None, query=""):
    """The graph of papers that came linked to some titles."""
    papers = [Paper((str(number),), topics=tuple(topics)) for number, topics in enumerate(topics_of_papers)]
    return build_map(papers, provider, query).graph


def papers_on(subject, count=15, named=12, seed=0):
    """Model-written papers that share a vocabulary. Only the first `named` of them name their subject."""
    choose, words = random.Random(subject + str(seed)).sample, SUBJECTS[subject].split()
    papers = []
    for number in range(count):
        first, second, *others = choose(words, 8)
        title = f"The {first} of the {subject if number < named else second}"
        abstract = f"We relate the {second} to the {', the '.join(others)} in {number + 3} sites."
        papers.append(Paper((f"{subject} {number}",), title, abstract))
    return papers


def titles(graph):
    return {topic.title for topic in graph.topics}


def named_edges(graph):
    return {(graph.topics[parent].title, graph.topics[child].title) for parent, child in graph.edges}


def ids_under(topic_map, title):
    (topic,) = (at for at, topic in enumerate(topic_map.graph.topics) if topic.title == title)
    return {topic_map.papers[paper].id for paper in topic_map.graph.papers_of(topic)}
