"""Small maps whose content the tests choose."""

import random
from dataclasses import replace

import numpy as np

from topicscope.core.graph.topic_graph import Topic, TopicGraph, relation
from topicscope.core.linking.links import Links
from topicscope.core.papers.paper import Paper
from topicscope.core.papers.provenance import Provenance
from topicscope.core.summary.summary import connect
from topicscope.core.summary.topic_map import TopicMap

HOSTILE = '=1+1 <img src=x onerror="window.hacked=1"></script> **b** $x$ [a](http://h.example) &amp; {@}'
WORDS = ("graph", "semi-supervised", "model", "of", "Bayesian", "Erdős", "β-sheet", "crystallography")


def make_map(topics, edges, papers, *, extensions=(), size=None, wikipedia="live Wikipedia"):
    """A paper mentions a topic wherever its text holds one of the topic's titles."""
    topics = tuple(Topic(topic) if isinstance(topic, str) else topic for topic in topics)
    holders = {title: number for number, topic in enumerate(topics) for title in topic.titles}
    titles = sorted(holders)
    found = sorted(
        (row, start, start + len(title), column)
        for row, paper in enumerate(papers)
        for column, title in enumerate(titles)
        if (start := paper.text.find(title)) >= 0
    )
    paper, start, end, topic = np.array(found, np.int32).reshape(-1, 4).T
    kinds = ("article",) * len(titles)
    links = Links(
        len(papers), tuple(titles), kinds, paper, topic, start, end, np.ones(len(paper), np.float32)
    )
    direct = relation([holders[titles[column]] for column in topic], paper, (len(topics), len(papers)))
    graph = TopicGraph(topics, tuple(edges), direct, 0 if topics else None, frozenset(extensions))
    provenance = Provenance("Fruit", "fruit", "orchard.ris", "2027-01-02", wikipedia)
    return TopicMap(tuple(papers), links, graph, connect(graph, range(len(topics))[:size]), provenance)


def fruit_map(**options):
    """Fruit > Citrus > Lemon; Fruit > cold storage, a phrase, by extension; and Soil apart."""
    topics = [
        Topic("Fruit", definition="The part of a plant that holds seeds."),
        Topic("Lemon", merged=("Citron",)),
        Topic("Citrus", "category"),
        Topic("cold storage", "phrase"),
        "Soil",
    ]
    papers = [
        Paper(("a", "a2"), "Fruit in winter", "On cold storage.", 2001, ("Ångström, A.", "Bay and Sons"), "Crops"),
        Paper(("b",), "Acids 🍋 of 𝛼 Lemon", "🍋🍋 A Citron is sour.", 1999, doi="10.1000/b(2)", citations=3),
        Paper(("c",), "Groves", "A Lemon & DNA.", 2020, open_access_url="https://oa.example/c", citations=1),
        Paper(("d",), "Citrus pests", "", 2010, url="javascript:alert(1)", citations=9, retracted=True),
        Paper(("e",), "Soil", "Clay."),
        Paper(("f",), "Weather", "Rain."),
    ]  # fmt: skip
    return make_map(topics, [(0, 2), (2, 1), (0, 3)], papers, extensions=[(0, 3)], **options)


def themed_map():
    """Farming > Bees and Soil, with whole abstracts. The paper "hive" is under Bees and does not mention them."""

    def paper(id, title, abstract, year, author, **more):
        return Paper((id,), title, abstract, year, (author,), **more)

    papers = [
        paper("dance", "Bees and the waggle dance",
              "We study how Bees use the waggle dance to guide foragers to nectar. "
              "We find that foragers who follow a waggle dance reach nectar sooner.", 2011, "Frisch, K.",
              venue="Insect Letters", work_type="article", doi="10.1000/dance", citations=4),
        paper("survey", "Foraging in Bees: a review",
              "Bees send foragers to nectar and pollen. However, the waggle "
              "dance of foragers is still debated by many of those who study it.", 2015, "Ng, A.", citations=9),
        paper("cited", "Pollen loads of Bees",
              "RESULTS: Loads were 12, 14 and 19 mg. CONCLUSIONS: Foragers of Bees carry "
              "more pollen in dry weather than in rain.", 2003, "Ørsted, B.", venue="Bee Symposium",
              work_type="conference", citations=90),
        paper("new", "Bees in towns", "Town gardens give nectar.", 2024, "Diaz, C.", work_type="preprint"),
        paper("false", "Bees, nectar, foragers and the waggle dance",
              "We show that Bees and their foragers never use a "
              "waggle dance to find any nectar.", 2025, "Roe, D.", citations=500, retracted=True),
        paper("hive", "Signals in the hive", "The waggle dance recruits foragers.", 2019, "Seeley, T.",
              venue="Hive Life", work_type="chapter"),
        paper("clay", "Clay Soil and drainage",
              "We investigate how drainage changes clay Soil under winter wheat.",
              2008, "Lal, R.", venue="Leeds", work_type="thesis"),
        paper("sand", "Sandy Soil",
              "Drainage of Soil under wheat is fast in sand, and slow in clay.", 2012, "Lal, R."),
        paper("prices", "Farming prices", "Wheat is cheap.", 2010, "Smith, J."),
        paper("stars", "Distant quasars", "They shine.", 2010, "Bell, J."),
    ]  # fmt: skip
    topic_map = make_map(["Farming", "Bees", "Soil"], [(0, 1), (0, 2)], papers)
    direct = topic_map.graph.direct + relation([1], [5], topic_map.graph.direct.shape)
    return replace(topic_map, graph=replace(topic_map.graph, direct=direct))


def hostile_map():
    paper = Paper(
        (HOSTILE,),
        HOSTILE,
        f"{HOSTILE}\x00\x1b\nER  - ",
        2001,
        (HOSTILE,),
        HOSTILE,
        HOSTILE,
        HOSTILE,
        HOSTILE,
    )
    topic_map = make_map([Topic(HOSTILE, definition=HOSTILE), "img"], [(0, 1)], [paper])
    return replace(topic_map, provenance=Provenance(*[HOSTILE] * 5))


def random_map(seed, topic_count=50, paper_count=20, size=None):
    """A main topic with many children, some branches with several parents, and a few strays."""
    chance = random.Random(seed)
    titles = [f"{' '.join(chance.choices(WORDS, k=chance.randint(1, 3)))} {n}." for n in range(topic_count)]
    ranked = [0, *chance.sample(range(1, topic_count), topic_count - 1)]
    edges = {
        (chance.choice([0, chance.choice(ranked[:place])]), child)
        for place, child in enumerate(ranked[1:], 1)
        for _ in range(chance.choice([0, 1, 1, 1, 1, 2]))
    }
    papers = [
        Paper((f"p{n}",), f"Paper {n}", " ".join(chance.choices(titles, k=3)), 1900 + n % 120, citations=n)
        for n in range(paper_count)
    ]
    extensions = [edge for edge in sorted(edges) if edge[0] == 0 and chance.random() < 0.5]
    return make_map(titles, sorted(edges), papers, extensions=extensions, size=size)
