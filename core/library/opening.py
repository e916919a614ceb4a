"""Saved collections as their user last left them, in and out of the library."""

from dataclasses import replace
from functools import lru_cache

from ..analysis.edit import Edit
from ..analysis.revise import WHOLE, View, revise
from ..papers.provenance import Provenance
from ..summary.model import Model
from ..summary.topic_map import TopicMap
from .archive import Archive, pack, unpack
from .collections import find_collection, list_edits, save_collection, stored_map
from .models import chosen_model
from .stored_marks import load_marks


def open_collection(id: str, view: View = WHOLE) -> TopicMap:
    """A collection with its edits, grown by the trained model that is in use or else as it was saved.

    While nothing changes, the same object comes back, so that it can be the key of a cache.
    """
    return revised_collection(id, tuple(list_edits(id).values()), view)


def unedited_collection(id: str) -> TopicMap:
    return revised_collection(id, ())


def revised_collection(id: str, edits: tuple[Edit, ...], view: View = WHOLE) -> TopicMap:
    """A collection with other edits than its saved ones, to try them out."""
    saved = find_collection(id)
    built = _with_provenance(id, saved.generation, saved.provenance)
    return _revised(built, edits, view, chosen_model(), saved.is_outdated)


def export_collection(id: str, with_notes: bool = True) -> bytes:
    """One file, with the edits, the marks and the model in use, so that it opens as the same map."""
    marks = load_marks(id) if with_notes else load_marks(id).without_notes()
    edits = tuple(list_edits(id).values())
    return pack(Archive(unedited_collection(id), edits, marks, find_collection(id).is_outdated))


def import_collection(content: bytes, file_name: str) -> str:
    """Add an exported collection to the library, and return its id there."""
    archive = unpack(content, file_name)
    return save_collection(archive.topic_map, archive.edits, archive.marks, is_outdated=archive.is_outdated)


@lru_cache(maxsize=4)
def _with_provenance(id: str, generation: int, provenance: Provenance) -> TopicMap:
    return replace(stored_map(id), provenance=provenance)


@lru_cache(maxsize=12)
def _revised(
    built: TopicMap, edits: tuple[Edit, ...], view: View, model: Model | None, is_outdated: bool
) -> TopicMap:
    return revise(built, edits, view, model, keep_order=is_outdated)
