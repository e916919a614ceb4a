"""A whole collection as one versioned zip file: how the library stores it, and what a colleague gets."""

import gzip
import io
import json
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..analysis.edit import Edit
from ..analysis.marks import NO_MARKS, Marks
from ..errors import TopicScopeError
from ..graph.graph_files import GraphFile, graph_from_json, graph_to_json
from ..graph.topic_graph import BuildStep
from ..linking.links import Links
from ..papers.paper import Paper
from ..papers.provenance import Provenance
from ..summary.model import Model
from ..summary.summary import connect
from ..summary.topic_map import TopicMap
from ..themes.space import PaperSpace

VERSION = 2
SUFFIX = ".topicscope"
LARGEST_UNPACKED = 2 * 1024**3

_MANIFEST, _GRAPH, _MENTIONS, _SPACE = "topicscope.json", "graph.json.gz", "mentions.bin", "space.npz"
_GRAPH_OF_VERSION_1 = "graph.json"
_GZIP = 16 + zlib.MAX_WBITS
_MENTION = np.dtype(
    [("paper", "<i4"), ("topic", "<i4"), ("start", "<i4"), ("end", "<i4"), ("confidence", "<f4")]
)
_COLUMNS = _MENTION.names or ()
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError, AttributeError
)  # fmt: skip


@dataclass(frozen=True)
class Archive:
    topic_map: TopicMap
    """As it was built."""
    edits: tuple[Edit, ...] = ()
    marks: Marks = NO_MARKS
    is_outdated: bool = False
    """Whether the map was made by a release that wrote version 1."""


def pack(archive: Archive) -> bytes:
    topic_map, links = archive.topic_map, archive.topic_map.links
    manifest = {
        "version": VERSION,
        "provenance": asdict(topic_map.provenance),
        "model": topic_map.model and topic_map.model.to_dict(),
        "summary": topic_map.summary.sequence,
        "steps": [asdict(step) for step in topic_map.steps],
        "linked_titles": links.titles,
        "linked_kinds": links.kinds,
        "edits": [asdict(edit) for edit in archive.edits],
        "marks": archive.marks.to_dict(),
        "is_outdated": archive.is_outdated,
    }
    mentions = np.rec.fromarrays([getattr(links, name) for name in _COLUMNS], dtype=_MENTION)
    graph = json.dumps(graph_to_json(GraphFile(topic_map.graph, topic_map.papers)))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr(_MANIFEST, json.dumps(manifest))
        zipped.writestr(_GRAPH, gzip.compress(graph.encode(), 1, mtime=0), zipfile.ZIP_STORED)
        zipped.writestr(_MENTIONS, mentions.tobytes())
        zipped.writestr(_SPACE, topic_map.space.to_bytes(), zipfile.ZIP_STORED)  # floats barely compress
    return packed.getvalue()


def unpack(content: bytes, name: str) -> Archive:
    """Read an archive of any version so far. `name` is what messages call the file."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as zipped, ThreadPoolExecutor(1) as pool:
            if sum(member.file_size for member in zipped.infolist()) > LARGEST_UNPACKED:
                raise TopicScopeError(f"{name} unpacks to more than 2 GB, the limit for one collection.")
            manifest = _migrated(json.loads(zipped.read(_MANIFEST)), name)
            # Reading the arrays mostly releases the interpreter's lock, so it runs beside the parsing.
            mentions, space = pool.submit(zipped.read, _MENTIONS), pool.submit(_space, zipped)
            file = _graph_file(_compressed_graph(zipped), name)
            links = _links(manifest, mentions.result(), len(file.papers))
        return Archive(
            _topic_map(manifest, file, links, space.result()),
            tuple(map(Edit.from_dict, manifest["edits"])),
            Marks.from_dict(manifest["marks"]),
            bool(manifest["is_outdated"]),
        )
    except _DAMAGE as error:
        raise TopicScopeError(
            f"{name} is not a whole TopicScope collection. Export it again from the Library page."
        ) from error


def papers_member(content: bytes) -> bytes:
    """The part of an archive that holds the papers, still compressed."""
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        return _compressed_graph(zipped)


def unpack_papers(member: bytes, name: str) -> tuple[Paper, ...]:
    """All the papers of a `papers_member`, excluded ones too."""
    return _graph_file(member, name).papers


def _compressed_graph(zipped: zipfile.ZipFile) -> bytes:
    if _GRAPH_OF_VERSION_1 in zipped.namelist():
        return gzip.compress(zipped.read(_GRAPH_OF_VERSION_1), 1, mtime=0)
    return zipped.read(_GRAPH)


def _graph_file(compressed: bytes, name: str) -> GraphFile:
    """A longer text than the limit is cut, and so is refused as damaged."""
    return graph_from_json(
        json.loads(zlib.decompressobj(_GZIP).decompress(compressed, LARGEST_UNPACKED)), name
    )


def _migrated(manifest: dict[str, Any], name: str) -> dict[str, Any]:
    if manifest["version"] > VERSION:
        raise TopicScopeError(f"{name} was saved by a newer TopicScope. Upgrade to open it.")
    if manifest["version"] == 1:
        return manifest | {"marks": NO_MARKS.to_dict(), "is_outdated": True}
    return manifest


def _space(zipped: zipfile.ZipFile) -> PaperSpace | None:
    """The space is a cache: where it is absent or unreadable, the map computes it when first needed."""
    try:
        return PaperSpace.from_bytes(zipped.read(_SPACE))
    except _DAMAGE:
        return None


def _topic_map(manifest: dict[str, Any], file: GraphFile, links: Links, space: PaperSpace | None) -> TopicMap:
    steps = tuple(BuildStep(**step | {"changes": tuple(step["changes"])}) for step in manifest["steps"])
    summary = connect(file.graph, manifest["summary"])
    model = manifest["model"] and Model.from_dict(manifest["model"])
    provenance = Provenance.from_dict(manifest["provenance"])
    space = space if space and len(space.vectors) == len(file.papers) else None
    return TopicMap(file.papers, links, file.graph, summary, provenance, steps, model, known_space=space)


def _links(manifest: dict[str, Any], content: bytes, paper_count: int) -> Links:
    mentions = np.frombuffer(content, _MENTION)
    titles, kinds = tuple(map(str, manifest["linked_titles"])), tuple(manifest["linked_kinds"])
    limits = {"paper": paper_count, "topic": len(titles)}
    if len(kinds) != len(titles) or any(
        ((mentions[column] < 0) | (mentions[column] >= limit)).any() for column, limit in limits.items()
    ):
        raise ValueError("a mention refers to a paper or topic that is not there")
    return Links(paper_count, titles, kinds, *(mentions[column].copy() for column in _COLUMNS))
