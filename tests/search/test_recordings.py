"""The clients against replies that the real services once gave."""

import re

import pytest

from tests.net.replay import ReplayServer, Reply
from tests.search.services import variable
from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.search import SOURCES, search


@pytest.fixture
def replay(shared, monkeypatch):
    with ReplayServer() as server:

        def run(source, names, limit=20, status=200):
            monkeypatch.setenv(variable(source), server.url)
            folder = shared / "services" / "replies" / source
            server.script = [Reply((folder / name).read_bytes(), status) for name in names]
            return search("anything", source, limit, sample="best")

        yield run


@pytest.mark.parametrize(
    ("source", "names", "limit", "hits"),
    [
        ("openalex", ["search_cursor_page1_200_works.json"], 100, "100 of 422 hits"),
        ("openalex", ["cursor_short_page_older.json", "cursor_end_empty.json"], 20, "2 of 2 hits"),
        ("arxiv", ["search_page1.xml", "search_page2.xml"], 20, "20 of "),
        ("arxiv", ["search_100_entries.xml"], 100, "100 of "),
        ("arxiv", ["old_style_id.xml"], 20, "1 of 1 hit"),
        ("europepmc", ["search_core_page1.json"], 25, "25 of 5,059,039 hits"),
        ("europepmc", ["search_core_3_results.json", "cursor_end_empty.json"], 3, "3 of "),
    ],
)
def test_recorded_pages_give_plain_papers(replay, source, names, limit, hits):
    result = replay(source, names, limit)
    assert result.hits.startswith(hits)
    assert all(paper.title and paper.year and paper.url for paper in result.papers)
    assert any(paper.abstract and paper.authors and paper.venue for paper in result.papers)
    assert not any(re.search(r"</\w+>|&\w+;|\n", paper.title + paper.abstract) for paper in result.papers)


def test_every_recorded_page_can_be_read(shared):
    for name, source in SOURCES.items():
        pages = [*(shared / "services" / "replies" / name).glob("*search*")]
        assert pages
        for path in pages:
            assert bool(source.read_page(path.read_bytes()).papers) == ("empty" not in path.name)


@pytest.mark.parametrize(
    ("source", "name", "status", "message"),
    [
        ("openalex", "search_empty.json", 200, "no papers"),
        ("openalex", "error_400_bad_filter.json", 400, "not a valid field"),
        ("openalex", "error_401_bad_key.json", 401, "does not accept the key"),
        ("openalex", "error_404.html", 404, "HTTP 404"),
        ("openalex", "error_429_budget_abridged.json", 429, "allowance is spent"),
        ("arxiv", "empty.xml", 200, "no papers"),
        ("arxiv", "error_400_entry.xml", 400, "incorrect id format"),
        ("arxiv", "error_400_entry.xml", 200, "incorrect id format"),
        ("arxiv", "error_429.txt", 429, "limiting requests"),
        ("europepmc", "search_empty.json", 200, "no papers"),
        ("europepmc", "error_in_200_page_size.json", 200, "Invalid page size"),
    ],
)
def test_recorded_errors_give_their_cause(replay, source, name, status, message):
    with pytest.raises(TopicScopeError, match=message):
        replay(source, [name] * 4, status=status)


def test_recorded_works_have_their_types(replay):
    papers = replay("openalex", ["search_cursor_page1_200_works.json"], 200).papers
    assert {"article", "review", "book", "chapter", "preprint", "thesis"} <= {
        paper.work_type for paper in papers
    }
