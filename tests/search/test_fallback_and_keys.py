from contextlib import ExitStack

import pytest

from tests.net.replay import Reply
from tests.search.services import made_up_papers, search_server, variable
from topicscope.core.errors import TopicScopeError
from topicscope.core.files import home
from topicscope.core.net.errors import NoConnection, ServiceError
from topicscope.core.papers.intake import from_search
from topicscope.core.papers.provenance import SearchOptions
from topicscope.core.papers.search import SOURCES, search

SPENT = Reply(
    {"error": "Rate limit exceeded", "message": "Insufficient budget."}, 429, {"Retry-After": 50_000}
)


@pytest.fixture
def servers(monkeypatch):
    with ExitStack() as stack:
        servers = {name: stack.enter_context(search_server(name, made_up_papers(30))) for name in SOURCES}
        for name, server in servers.items():
            monkeypatch.setenv(variable(name), server.url)
        yield servers


def test_a_spent_allowance_gives_way_to_another_source_without_waiting(servers, clock):
    servers["openalex"].script = [SPENT]
    result = search("cats")
    assert result.source == "arXiv"
    assert "allowance is spent" in result.notes[0] and "from arXiv instead" in result.notes[0]
    assert not clock.sleeps


def test_a_stand_in_without_hits_gives_way_too(servers):
    servers["openalex"].script = [Reply(status=503)] * 4
    servers["arxiv"].papers = []
    assert search("cats").source == "Europe PMC"


@pytest.mark.parametrize(("in_europe_pmc", "chosen"), [(30, "Europe PMC"), (1, "arXiv")])
def test_a_thin_fallback_gives_way_to_a_fuller_one_and_the_key_is_advised(servers, in_europe_pmc, chosen):
    servers["openalex"].script = [Reply("Busy", 503, {"Retry-After": 60})]
    del servers["arxiv"].papers[2:], servers["europepmc"].papers[in_europe_pmc:]
    result = search("triptans")
    assert result.source == chosen
    assert "A free key" in result.notes[0]


def test_the_report_has_the_user_s_words_and_the_counts(servers):
    origin = from_search("cats OR dogs", SearchOptions(limit=20)).origin
    assert origin.report == ("20 of 30 hits for “cats OR dogs” in OpenAlex.",)
    assert (origin.hits, origin.records_found, origin.records_merged) == (30, 20, 0)
    assert origin.sent.startswith("title_and_abstract.search:")


def test_only_wikimedia_is_sent_the_contact(servers, monkeypatch):
    monkeypatch.setenv("TOPICSCOPE_CONTACT", "me@example.org")
    search("cats")
    assert "example.org" not in str(servers["openalex"].requests)


def test_a_named_source_never_gives_way(servers):
    servers["openalex"].script = [SPENT]
    with pytest.raises(ServiceError, match="allowance is spent"):
        search("cats", "OpenAlex")
    assert not servers["arxiv"].requests


def test_no_network_is_told_apart(clock):
    with pytest.raises(NoConnection, match="work without a network"):
        search("cats")
    assert not clock.sleeps


def test_openalex_is_searched_plainly_if_it_withdraws_its_filter(servers):
    servers["openalex"].script = [Reply({"message": "That is not a valid field."}, 400)]
    assert search("cats").source == "OpenAlex"
    assert servers["openalex"].requests[1].params["search"] == "cats"


def test_the_key_goes_to_openalex_in_a_header_and_nowhere_else(servers, monkeypatch, caplog):
    monkeypatch.setenv("OPENALEX_API_KEY", "s3cret")
    caplog.set_level("DEBUG")
    results = [search("cats")]
    servers["openalex"].script = [Reply({"message": "Who is s3cret?"}, 403)] * 2
    results.append(search("dogs"))
    assert servers["openalex"].requests[0].headers["Authorization"] == "Bearer s3cret"
    assert "Who is …?" in results[1].notes[0]
    assert "s3cret" not in f"{results} {caplog.text} {servers['arxiv'].requests}"
    assert not any(b"s3cret" in path.read_bytes() for path in home().rglob("*.*"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"query": "?!"}, "no words"),
        ({"query": "word " * 100}, "limit is 400"),
        ({"limit": 2001}, "2,000"),
        ({"years": (2020, 2010)}, "earlier one first"),
        ({"source": "scopus"}, "openalex, arxiv, europepmc"),
    ],
)
def test_bad_input_is_refused_before_any_request(options, message):
    with pytest.raises(TopicScopeError, match=message):
        search(**{"query": "cats"} | options)
