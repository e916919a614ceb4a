"""MediaWiki XML dumps, read as a stream: multistream bz2, plain bz2, gzip or uncompressed."""

import bz2
import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path

from lxml import etree

from ..errors import TopicScopeError
from .pages import CATEGORY, Page, Site
from .parallel import in_threads

BATCH_BYTES = 4_000_000
_COMPRESSED_BYTES = 500_000
_LONGEST_STREAM = 8_000_000
_LONGEST_PAGE = 200_000_000
_STREAM_START = re.compile(rb"BZh[1-9]1AY&SY")
_STREAM_END = f"{0x177245385090:b}"
_ARTICLES, _FILES, _CATEGORIES = "0", "6", "14"


def read_pages(path: Path) -> Iterator[Page]:
    """The articles, categories and redirects of a dump, in its order."""
    site = read_site(path)
    for batch in page_batches(path):
        yield from parse_pages(batch, site, path)


def read_site(path: Path) -> Site:
    """What the head of a dump says about its wiki."""
    with reading(path), path.open("rb") as file:
        head = decompressed(file).read(200_000)
    if b"<mediawiki" not in head[:1000]:
        raise TopicScopeError(
            f"{path} is not a MediaWiki XML dump. Give a file such as "
            "enwiki-latest-pages-articles-multistream.xml.bz2 from dumps.wikimedia.org."
        )
    found = re.search(rb"<siteinfo>.*?</siteinfo>", head, re.DOTALL)
    with reading(path):
        _check_ending(path)
        info = _element(found[0] if found else b"<siteinfo/>")
    names = {name.get("key"): name.text.lower() for name in info.iter("namespace") if name.text}
    return Site(
        name=info.findtext("sitename") or "Wikipedia",
        database=info.findtext("dbname") or "",
        category=names.get(_CATEGORIES, "category"),
        file=names.get(_FILES, "file"),
        other_namespaces=frozenset(names.values()),
    )


def page_batches(path: Path, advance: Callable[[int], None] = lambda size: None) -> Iterator[bytes]:
    """Runs of whole <page> elements. `advance` is told how many more bytes of the file were read."""
    with reading(path), path.open("rb") as file:
        rest, position = b"", 0
        for block in _xml_blocks(file):
            advance(file.tell() - position)
            position = file.tell()
            rest += block
            if len(rest) >= BATCH_BYTES:
                pages, rest = _whole_pages(rest)
                yield pages
            if len(rest) > _LONGEST_PAGE:
                raise TopicScopeError(f"{path} has a page of over 200 MB. Use a dump without old revisions.")
        pages, rest = _whole_pages(rest)
        if not rest.rstrip().endswith(b"</mediawiki>") or b"<page>" in rest:
            raise EOFError
        yield pages


def parse_pages(batch: bytes, site: Site, path: Path) -> list[Page]:
    """The pages of a batch that are in the namespaces of articles and categories, at their last revision."""
    with reading(path):
        root = _element(b"<pages>" + batch + b"</pages>")
    records: list[dict[str, str]] = []
    for element in root.iter("title", "ns", "id", "redirect", "text"):
        tag = element.tag
        if tag == "title":
            records.append({})
        if records and (tag != "id" or tag not in records[-1]):  # revisions and their authors have ids too
            records[-1][tag] = (element.get("title") if tag == "redirect" else element.text) or ""
    return [_page(record, site) for record in records if record.get("ns") in (_ARTICLES, _CATEGORIES)]


def decompressed(file: BufferedIOBase) -> BufferedIOBase:
    """The content of a file from its present position on."""
    magic = file.read(3)
    file.seek(-len(magic), 1)
    if magic == b"BZh":
        return bz2.BZ2File(file)
    return gzip.GzipFile(fileobj=file) if magic.startswith(b"\x1f\x8b") else file


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Say what is wrong with a file that cannot be read to its end."""
    try:
        yield
    except EOFError as error:
        raise TopicScopeError(f"{path} is truncated: it stops before its end. Download it again.") from error
    except (OSError, zlib.error, etree.XMLSyntaxError) as error:
        if isinstance(error, OSError) and error.errno:
            raise TopicScopeError(f"Could not read {path}: {error.strerror}. Check the path.") from error
        raise TopicScopeError(f"{path} is damaged ({error}). Download it again.") from error


def _check_ending(path: Path) -> None:
    """Notice an unfinished download now, and not after hours of reading."""
    with path.open("rb") as file:
        if file.read(3) == b"BZh":
            file.seek(max(path.stat().st_size - 1000, 0))
            if _STREAM_END not in f"{int.from_bytes(file.read()):b}":  # it can start at any bit
                raise EOFError


def _xml_blocks(file: BufferedIOBase) -> Iterator[bytes]:
    """The streams of a multistream file are unpacked in parallel, and the rest of the file in sequence."""
    yield from in_threads(_unpack, _whole_streams(file))
    rest = decompressed(file)
    yield from iter(lambda: rest.read(BATCH_BYTES), b"")


def _whole_streams(file: BufferedIOBase) -> Iterator[bytes]:
    """Runs of bz2 streams. The file is left at the start of the last stream, or of one too long to hold."""
    held = file.read(_COMPRESSED_BYTES)
    while _STREAM_START.match(held) and len(held) < _LONGEST_STREAM:
        *_, last = _STREAM_START.finditer(held)
        if last.start():
            yield held[: last.start()]
            held = held[last.start() :]
        if not (more := file.read(_COMPRESSED_BYTES)):
            break
        held += more
    file.seek(-len(held), 1)


def _unpack(streams: bytes) -> bytes:
    """One stream at a time: `bz2.decompress` would pass over a damaged one in silence."""
    starts = [found.start() for found in _STREAM_START.finditer(streams)]
    blocks = []
    for start, end in zip(starts, [*starts[1:], len(streams)], strict=True):
        unpacker = bz2.BZ2Decompressor()
        blocks.append(unpacker.decompress(streams[start:end]))
        if not unpacker.eof or (unpacker.unused_data and not _is_empty_stream(unpacker.unused_data)):
            raise OSError("a compressed block is broken")
    return b"".join(blocks)


def _is_empty_stream(data: bytes) -> bool:
    return data[4:] == bz2.compress(b"")[4:]


def _whole_pages(xml: bytes) -> tuple[bytes, bytes]:
    pages, end, rest = xml.rpartition(b"</page>")
    return pages[max(pages.find(b"<page>"), 0) :] + end, rest


def _element(xml: bytes) -> etree._Element:
    return etree.fromstring(
        xml, etree.XMLParser(huge_tree=True, resolve_entities=False, remove_blank_text=True)
    )


def _page(record: dict[str, str], site: Site) -> Page:
    title, redirect, number = record["title"], record.get("redirect", ""), record.get("id", "")
    if record["ns"] == _CATEGORIES:
        title = CATEGORY + title.partition(":")[2]
    if redirect.lower().startswith(f"{site.category}:"):
        redirect = CATEGORY + redirect.partition(":")[2]
    return Page(title, record.get("text", ""), redirect, id=int(number) if number.isdecimal() else 0)
