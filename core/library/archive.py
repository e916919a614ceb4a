"""A whole collection as one versioned zip file: how the library stores it, and what a colleague gets."""

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from ..analysis.edit import Edit
from ..errors import TopicScopeError
from ..graph.files import GraphFile, graph_from_json, graph_to_json
from ..graph.topic_graph import BuildStep
from ..linking.links import Links
from ..papers.provenance import Provenance, SearchOptions
from ..summary.model import Model
from ..summary.summary import connect
from ..summary.topic_map import TopicMap

VERSION = 1
SUFFIX = ".topicscope"
LARGEST_UNPACKED = 2 * 1024**3

_MANIFEST, _GRAPH, _MENTIONS = "topicscope.json", "graph.json", "mentions.bin"
_MENTION = np.dtype(
    [("paper", "<i4"), ("topic", "<i4"), ("start", "<i4"), ("end", "<i4"), ("confidence", "<f4")]
)
_COLUMNS = _MENTION.names or ()


def pack(topic_map: TopicMap, edits: Sequence[Edit] = ()) -> bytes:
    links = topic_map.links
    manifest = {
        "version": VERSION,
        "provenance": asdict(topic_map.provenance),
        "model": topic_map.model and topic_map.model.to_dict(),
        "summary": topic_map.summary.sequence,
        "steps": [asdict(step) for step in topic_map.steps],
        "linked_titles": links.titles,
        "linked_kinds": links.kinds,
        "edits": [asdict(edit) for edit in edits],
    }
    mentions = np.rec.fromarrays([getattr(links, name) for name in _COLUMNS], dtype=_MENTION)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest))
        archive.writestr(_GRAPH, json.dumps(graph_to_json(GraphFile(topic_map.graph, topic_map.papers))))
        archive.writestr(_MENTIONS, mentions.tobytes())
    return packed.getvalue()


def unpack(content: bytes, name: str) -> tuple[TopicMap, tuple[Edit, ...]]:
    """The map as it was built, and the edits made to it. `name` is what messages call the file."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise TopicScopeError(f"{name} unpacks to more than 2 GB, the limit for one collection.")
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["version"] > VERSION:
                raise TopicScopeError(f"{name} was saved by a newer TopicScope. Upgrade to open it.")
            file = graph_from_json(json.loads(archive.read(_GRAPH)), name)
            links = _links(manifest, archive.read(_MENTIONS), len(file.papers))
        return _topic_map(manifest, file, links), tuple(map(Edit.from_dict, manifest["edits"]))
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        raise TopicScopeError(
            f"{name} is not a whole TopicScope collection. Export it again from the Library page."
        ) from error


def provenance_from_dict(stored: dict[str, Any]) -> Provenance:
    texts = {key: str(stored[key]) for key in ("name", "query", "source", "date", "wikipedia", "model")}
    search = stored["search"] and SearchOptions(**stored["search"])
    report, notes = (tuple(map(str, stored[key])) for key in ("report", "notes"))
    return Provenance(**texts, report=report, notes=notes, search=search)


def _topic_map(manifest: dict[str, Any], file: GraphFile, links: Links) -> TopicMap:
    steps = tuple(BuildStep(**step | {"changes": tuple(step["changes"])}) for step in manifest["steps"])
    summary = connect(file.graph, manifest["summary"])
    model = manifest["model"] and Model.from_dict(manifest["model"])
    provenance = provenance_from_dict(manifest["provenance"])
    return TopicMap(file.papers, links, file.graph, summary, provenance, steps, model)


def _links(manifest: dict[str, Any], content: bytes, paper_count: int) -> Links:
    mentions = np.frombuffer(content, _MENTION)
    titles, kinds = tuple(map(str, manifest["linked_titles"])), tuple(manifest["linked_kinds"])
    limits = {"paper": paper_count, "topic": len(titles)}
    if len(kinds) != len(titles) or any(
        ((mentions[column] < 0) | (mentions[column] >= limit)).any() for column, limit in limits.items()
    ):
        raise ValueError("a mention refers to a paper or topic that is not there")
    return Links(paper_count, titles, kinds, *(mentions[column].copy() for column in _COLUMNS))
