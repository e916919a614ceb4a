"""A collection small enough to label by eye."""

from dataclasses import replace

from tests.analysis.small_map import small_map
from topicscope.core.analysis.revise import View, revise
from topicscope.core.library.label import Label
from topicscope.core.library.labels import change_label

ZOO = small_map([["Owl"], ["Owl", "Night"], ["Fish"], ["Cod"]], edges=[("Animal", "Owl"), ("Animal", "Fish")])


def finish(id, annotator, titles, **more):
    label = Label(annotator, tuple(titles), "finished", len(titles), **more)
    change_label(id, annotator, lambda _: label)


def named(topic_map, name):
    return replace(topic_map, provenance=replace(topic_map.provenance, name=name))


def halves(example_map):
    """Two collections with no paper in common."""
    periods = {"Early": (2000, 2020), "Late": (2021, 2030)}
    return [named(revise(example_map, view=View(years=years)), name) for name, years in periods.items()]


def leading_titles(topic_map, count):
    return [topic_map.graph.topics[topic].title for topic in topic_map.summary.sequence[:count]]
