"""What every source has to do."""

from dataclasses import replace
from functools import partial

import pytest

from tests.net.replay import Reply
from tests.search.services import made_up_papers, page_reply, search_server, variable
from topicscope.core.errors import TopicScopeError
from topicscope.core.net.errors import ServiceError
from topicscope.core.papers.search import SOURCES
from topicscope.core.papers.search import search as mixed_search
from topicscope.core.papers.search.sampling import first_recent_year

search = partial(mixed_search, sample="best")


@pytest.fixture(params=SOURCES)
def source(request):
    return request.param


@pytest.fixture
def server(source, monkeypatch):
    with search_server(source, made_up_papers(2100)) as server:
        monkeypatch.setenv(variable(source), server.url)
        yield server


def numbers(result):
    return [int(paper.doi.partition("/")[2]) for paper in result.papers]


def test_papers_keep_their_details_in_plain_text(source, server):
    result = search("cats", source, 20)
    paper = result.papers[1]
    assert (paper.title, paper.abstract) == ("Study 1 of Schrödinger's cats", "We find 1 cats & dogs.")
    assert (paper.year, paper.authors, paper.venue, paper.doi) == (
        2001,
        ("Author 1",),
        "Test Letters",
        "10.0000/1",
    )
    assert paper.citations == (None if source == "arxiv" else 1)
    assert paper.work_type == ("preprint" if source == "arxiv" else "article")
    assert paper.open_access_url.startswith("https://")
    assert [paper.retracted for paper in result.papers[:2]] == [False, True]
    assert (result.source, result.hits, result.notes) == (SOURCES[source].label, "20 of 2,100 hits", ())


@pytest.mark.parametrize("limit", [20, 150, 2000])
def test_the_best_papers_come_in_order(source, server, limit):
    assert numbers(search("cats", source, limit)) == list(range(limit))


def test_few_hits_and_none(source, server):
    server.papers = server.papers[:7]
    assert search("cats", source).hits == "7 of 7 hits"
    server.papers = []
    with pytest.raises(TopicScopeError, match="has no papers for “dogs”"):
        search("dogs", source)


def test_duplicates_are_merged_and_made_up_for(source, server):
    server.papers[3] = replace(server.papers[2], ids=("twin",))
    result = search("cats", source, 20)
    assert numbers(result) == [0, 1, 2, *range(4, 21)]
    assert (len(result.papers[2].ids), result.notes) == (2, ("Duplicate records merged: 1.",))


def test_the_query_is_sent_as_meant_and_shown_as_sent(source, server):
    result = search("Why do “black cats”, (Schrödinger: purr*?", source, 20, (2010, 2015))
    assert result.sent in server.requests[0].params.values()
    assert result.sent == {
        "openalex": 'title_and_abstract.search:("black cats" Schrödinger purr),has_abstract:true,'
        "type:!book,type:!book-chapter,type:!dataset,type:!paratext,type:!reference-entry,"
        "from_publication_date:2010-01-01,to_publication_date:2015-12-31",
        "arxiv": '(all:"black cats" AND all:Schrödinger AND all:purr) '
        "AND submittedDate:[201001010000 TO 201512312359]",
        "europepmc": '(TITLE_ABS:"black cats" AND TITLE_ABS:Schrödinger AND TITLE_ABS:purr) '
        "AND HAS_ABSTRACT:y AND PUB_YEAR:[2010 TO 2015]",
    }[source]  # fmt: skip


def test_a_repeat_comes_from_the_cache_unless_it_is_to_be_fresh(source, server):
    first = search("cats", source, 20)
    del server.papers[0]
    assert search("cats", source, 20) == first
    assert len(server.requests) == 1
    assert numbers(search("cats", source, 20, fresh=True))[0] == 1


def test_throttled_cut_off_empty_and_short_pages_lose_nothing(source, server):
    cut_off = replace(page_reply(source, server.papers[:20], 0, 2100), cut_at=300)
    short, empty = page_reply(source, server.papers[:8], 0, 2100), page_reply(source, [], 8, 2100)
    server.script = [
        Reply("Rate exceeded.", 429),
        cut_off,
        short,
        empty,
        Reply(status=503),
        page_reply(source, [], 8, 0),
    ]
    assert numbers(search("cats", source, 20)) == list(range(20))


def test_a_failure_midway_is_not_a_result_and_a_retry_goes_on_from_there(source, server):
    server.script = [None, *[Reply(status=503)] * 4]
    with pytest.raises(ServiceError, match="HTTP 503"):
        search("cats", source, 600)
    first = server.requests[0].params
    server.requests.clear()
    assert numbers(search("cats", source, 600)) == list(range(600))
    assert first not in [request.params for request in server.requests]


def test_a_source_that_repeats_itself_is_called_incomplete(source, server):
    server.script = [page_reply(source, server.papers[:8], 0, 2100)] * 9
    assert search("cats", source, 20).notes[0].startswith("Incomplete")
    server.script = []
    assert numbers(search("cats", source, 20)) == list(range(20))


def make_recent(server, numbers):
    for number in numbers:
        server.papers[number] = replace(server.papers[number], year=first_recent_year())


@pytest.mark.parametrize("limit", [20, 300])
def test_by_default_half_of_the_papers_are_the_best_recent_ones(source, server, limit):
    make_recent(server, [3, *range(1000, 2000)])
    result, half = mixed_search("cats", source, limit), limit // 2
    assert numbers(result) == [*range(half), *range(1000, 1000 + half)]
    assert (result.total, result.recent_from) == (2100, first_recent_year())
    assert f"the next {half} from {first_recent_year()} on" in result.sampling
    assert numbers(mixed_search("cats", source, 20, sample="recent")) == [3, *range(1000, 1019)]


def test_places_that_recent_papers_do_not_fill_go_to_the_next_best(source, server):
    make_recent(server, [900, 901])
    result = mixed_search("cats", source, 20)
    assert sorted(numbers(result)) == [*range(18), 900, 901]
    assert "the 18 that" in result.sampling and not result.notes


def test_few_hits_are_all_taken_in_one_request(source, server):
    server.papers = server.papers[:60]
    result = mixed_search("cats", source)
    assert (numbers(result), result.sampling, len(server.requests)) == (list(range(60)), "", 1)


def test_a_failure_in_the_recent_half_leaves_the_best_papers(source, server):
    server.script = [None, *[Reply(status=500)] * 4]
    result = mixed_search("cats", source, 20)
    assert (numbers(result), result.recent_from) == (list(range(20)), None)
    assert result.notes[0].startswith("Recent papers could not be added")
