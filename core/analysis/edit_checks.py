"""Refusing an edit that cannot do what it says, before it is saved."""

from ..errors import TopicScopeError
from ..graph.find_topic import find_topic
from ..graph.topic_graph import TopicGraph
from ..summary.topic_map import TopicMap
from .boolean_search import parse_search
from .edit import BREADTHS, MAX_NAME_LENGTH, Edit
from .editor import paper_rows
from .graph_changes import is_under


def check_edit(topic_map: TopicMap, edit: Edit) -> None:
    """`topic_map` is the map with the edits so far."""
    graph = topic_map.graph
    ids = [*edit.papers, *(id for own in edit.scheme for id in own.papers)]
    if unknown := ids and sorted(set(ids).difference(paper_rows(topic_map))):
        raise TopicScopeError(f"This map has no paper with the id “{unknown[0]}”. Check the id.")
    names = {own.name.casefold() for own in edit.scheme}
    for own in edit.scheme:
        _check_name(own.name)
        if own.breadth not in BREADTHS:
            raise TopicScopeError(f"A topic's breadth is from -2 to 2, not {own.breadth!r}.")
        if own.query:
            parse_search(own.query)
        if own.parent and own.parent.casefold() not in names:
            _topic(graph, own.parent)
    if edit.action in ("own", "exclude"):
        return
    topic = _topic(graph, edit.topic)
    name = graph.topics[topic].name
    if edit.action == "rename":
        _check_name(edit.to)
        if any(
            other.name.casefold() == edit.to.casefold()
            for at, other in enumerate(graph.topics)
            if at != topic
        ):
            raise TopicScopeError(f"Another topic is named {edit.to}. Merge the two, or choose another name.")
    elif edit.action == "wrong_meaning" and graph.topics[topic].kind in ("phrase", "own"):
        raise TopicScopeError(
            f"{name} is not from Wikipedia, so it has no meaning to correct. Rename or hide it."
        )
    elif edit.action in ("merge", "move") and (other := _topic(graph, edit.to)) == topic:
        raise TopicScopeError(f"Choose another topic than {name} itself.")
    elif edit.action == "move" and (topic == graph.main_topic or is_under(graph, other, topic)):
        raise TopicScopeError(
            f"{graph.topics[other].name} is under {name}, so this move would make a cycle. Move it out first."
        )


def _check_name(name: str) -> None:
    if not name.strip():
        raise TopicScopeError("A topic needs a name. Type one.")
    if len(name) > MAX_NAME_LENGTH:
        raise TopicScopeError(f"The name is longer than {MAX_NAME_LENGTH} characters. Shorten it.")


def _topic(graph: TopicGraph, title: str) -> int:
    topic = find_topic(graph, title)
    if topic is None:
        raise TopicScopeError(f"This map has no topic “{title}”. Check the spelling.")
    return topic
