"""Saved collections as their user last left them, in and out of the library."""

from dataclasses import replace
from functools import lru_cache

from ..analysis.edit import Edit
from ..analysis.revise import WHOLE, View, revise
from ..summary.model import Model
from ..summary.topic_map import TopicMap
from .archive import pack, unpack
from .collections import find_collection, list_edits, save_collection, stored_map
from .models import chosen_model

# Few, since one collection of 50,000 papers takes about 200 MB. Its revisions share the papers.
_stored = lru_cache(maxsize=4)(stored_map)


def open_collection(id: str, view: View = WHOLE) -> TopicMap:
    """A collection with its edits, grown by the trained model that is in use or else as it was saved.

    While nothing changes, the same object comes back, so that it can be the key of a cache.
    """
    return _opened(id, find_collection(id).name, tuple(list_edits(id).values()), view, chosen_model())


def unedited_collection(id: str) -> TopicMap:
    return _opened(id, find_collection(id).name, (), WHOLE, chosen_model())


def export_collection(id: str) -> bytes:
    """One file, with the edits and the model in use, so that a colleague sees the same map."""
    return pack(unedited_collection(id), tuple(list_edits(id).values()))


def import_collection(content: bytes, file_name: str) -> str:
    """Add an exported collection to the library, and return its id there."""
    return save_collection(*unpack(content, file_name))


@lru_cache(maxsize=12)
def _opened(id: str, name: str, edits: tuple[Edit, ...], view: View, model: Model | None) -> TopicMap:
    stored = _stored(id)
    return revise(replace(stored, provenance=replace(stored.provenance, name=name)), edits, view, model)
