import bz2
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.wikipedia.dumps import FOREST, multistream, write_dump, xml_parts
from topicscope.core.errors import TopicScopeError
from topicscope.core.wikipedia import dump
from topicscope.core.wikipedia.dump import read_pages, read_site
from topicscope.core.wikipedia.pages import Page

XML = b"".join(xml_parts(FOREST))
LAYOUTS = {
    "multistream": multistream(FOREST),
    "streams that end within pages": b"".join(
        bz2.compress(XML[at : at + 77]) for at in range(0, len(XML), 77)
    ),
    "an empty stream": bz2.compress(XML[:99]) + bz2.compress(b"") + bz2.compress(XML[99:]),
    "one stream": bz2.compress(XML),
    "gzip": gzip.compress(XML),
    "plain": XML,
}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    for name, size in {"BATCH_BYTES": 300, "_COMPRESSED_BYTES": 150, "_LONGEST_STREAM": 700}.items():
        monkeypatch.setattr(dump, name, size)


def read(folder, content):
    (folder / "dump").write_bytes(content)
    return [page._replace(id=0) for page in read_pages(folder / "dump")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_pages(layout, tmp_path):
    assert read(tmp_path, LAYOUTS[layout]) == FOREST


@given(st.sampled_from(list(LAYOUTS.values())), st.floats(0, 1))
def test_a_truncated_dump_is_refused(tmp_path, content, share):
    with pytest.raises(TopicScopeError, match=r"truncated|not a MediaWiki"):
        read(tmp_path, content[: int(share * (len(content) - 2))])


@given(st.integers(0, len(LAYOUTS["multistream"]) - 1))
def test_a_changed_byte_never_loses_pages_in_silence(tmp_path, at):
    content = bytearray(LAYOUTS["multistream"])
    content[at] ^= 0xFF
    try:
        assert read(tmp_path, content) == FOREST
    except TopicScopeError as error:
        assert "dump" in str(error)


def test_an_unfinished_download_is_noticed_before_it_is_read(tmp_path):
    (tmp_path / "dump").write_bytes(
        multistream([Page("Oak", "a " * 200_000)]) + multistream(FOREST)[:9] + bytes(2000)
    )
    with pytest.raises(TopicScopeError, match="truncated"):
        read_site(tmp_path / "dump")


def test_broken_xml_is_refused(tmp_path):
    with pytest.raises(TopicScopeError, match="damaged"):
        read(tmp_path, XML.replace(b"</ns>", b"", 1))


def test_namespaces_come_from_the_head(tmp_path):
    pages = [Page("Talk:Eiche"), Page("Kategorie:Bäume"), Page("Bäume", redirect="Kategorie:Bäume")]
    assert list(read_pages(write_dump(tmp_path / "dump", pages, category="Kategorie"))) == [
        Page("Category:Bäume", id=2),
        Page("Bäume", redirect="Category:Bäume", id=3),
    ]


def test_the_last_revision_counts(tmp_path):
    assert (
        read(tmp_path, XML.replace(b"<revision>", b"<revision><text>old</text></revision><revision>"))
        == FOREST
    )


def test_an_official_dump_with_other_namespaces(shared):
    path = shared / "wikipedia/real-dumps/aawiki-20260101-pages-meta-current.xml.bz2"
    assert read_site(path).database == "aawiki"
    assert [page.title for page in read_pages(path) if not page.title.startswith("Category:")] == [
        "Main Page",
        "Main page",
    ]
