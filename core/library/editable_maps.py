"""The Python API's maps in and out of the library, with their edits still undoable."""

from ..analysis.revise import WHOLE
from ..api.arguments import GivenPapers
from ..api.editable_map import EditableMap, MapHistory
from ..errors import TopicScopeError
from ..summary.topic_map import TopicMap
from . import collections, opening


def save_collection(topic_map: TopicMap) -> str:
    """Add a map to the library, where the dashboard finds it, and return its id."""
    if not isinstance(topic_map, TopicMap):
        raise TopicScopeError("Only a map can be saved. Make one with build_map.")
    if not isinstance(topic_map, EditableMap) or topic_map.history.view != WHOLE:
        return collections.save_collection(topic_map)
    history = topic_map.history
    return collections.save_collection(history.built, history.edits, is_outdated=history.is_outdated)


def open_collection(id: str) -> EditableMap:
    """A saved map with its edits. Further edits change only the map in hand, until it is saved anew."""
    built, edits = opening.unedited_collection(id), tuple(collections.list_edits(id).values())
    is_outdated = collections.find_collection(id).is_outdated
    history = MapHistory(built, GivenPapers(built.papers), edits, is_outdated=is_outdated)
    return EditableMap.of(history, opening.open_collection(id))
