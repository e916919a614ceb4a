"""From a typed query to a map, with stand-ins for the search services and a real MediaWiki."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.map_handle import topic
from tests.browser.steps import button, settle, unfold, upload
from tests.live.conftest import api_address, wiki  # noqa: F401
from tests.net.replay import Reply
from tests.search.services import search_server, variable
from topicscope.core.example import example_papers
from topicscope.core.library.collections import list_collections
from topicscope.core.settings import load_settings

pytestmark = pytest.mark.usefixtures("services")
QUERY = "What is machine learning?"


@pytest.fixture
def services(monkeypatch, wiki):  # noqa: F811
    """OpenAlex and Wikipedia. They come before the dashboard, which reads their addresses as it starts."""
    with search_server("openalex", example_papers()) as openalex:
        monkeypatch.setenv(variable("openalex"), openalex.url)
        yield openalex, wiki


def search(tab, dashboard):
    tab.goto(dashboard.url)
    tab.get_by_label("Search for papers").fill(QUERY)
    tab.keyboard.press("Enter")


def test_a_query_gives_a_map_that_reopens_offline_and_can_be_brought_up_to_date(tab, services, dashboard):
    openalex, wikipedia = services
    count = len(openalex.papers)
    search(tab, dashboard)
    expect(tab.get_by_text("Looking up the topics in Wikipedia")).to_be_visible()
    assert parse_qs(urlsplit(tab.url).query)["q"] == [QUERY]
    tab.get_by_label("E-mail address").fill("user@example.org")
    button(tab, "Save").click()

    expect(topic(tab, "Machine learning")).to_be_visible()
    expect(tab.get_by_text(f"{count} of {count} hits in OpenAlex")).to_be_visible()
    expect(tab.get_by_text("Sent as: title_and_abstract.search:machine learning,")).to_be_visible()
    assert parse_qs(urlsplit(tab.url).query)["q"] == [QUERY]
    assert "(user@example.org)" in wikipedia.requests[-1].headers["User-Agent"]
    assert len(list_collections()) == 1

    asked = len(openalex.requests), len(wikipedia.requests)
    tab.reload()
    topic(tab, "Deep learning").click()
    expect(tab.locator(".panel")).to_contain_text("Deep learning is machine learning with")
    assert (len(openalex.requests), len(wikipedia.requests)) == asked

    newcomer = replace(openalex.papers[0], ids=("new",), title="A newcomer", abstract="Trees are pruned.")
    openalex.papers.insert(0, newcomer)
    unfold(tab, "About this map")
    button(tab, "Search again to see what is new").click()
    expect(tab.get_by_text("1 new paper since")).to_be_visible()
    expect(button(tab, "Map today's results")).to_be_visible()


def test_with_no_network_the_page_says_so_and_offers_what_works(tab, monkeypatch, dead_end, start_dashboard):
    for name in (variable("openalex"), "TOPICSCOPE_WIKIPEDIA_API"):
        monkeypatch.setenv(name, dead_end)
    search(tab, start_dashboard())
    expect(tab.get_by_role("alert")).to_contain_text(re.compile("could not be reached.*without a network"))
    expect(button(tab, "Try again")).to_be_visible()
    settle(tab)
    button(tab, "Open the example").click()
    expect(topic(tab, "Machine learning")).to_be_visible()


def test_papers_that_were_found_can_be_mapped_while_wikipedia_is_down(tab, services, dashboard):
    openalex, wikipedia = services
    wikipedia.answer = lambda request: Reply(status=429, headers={"Retry-After": 600})
    search(tab, dashboard)
    expect(tab.get_by_role("alert")).to_contain_text(re.compile("hits in OpenAlex.*Try again in 10 minutes"))
    assert not list_collections()
    button(tab, "Map these papers without Wikipedia").click()
    expect(tab.get_by_text("Made without Wikipedia.")).to_be_visible()
    assert len(openalex.requests) == 1


def test_nothing_of_an_upload_leaves_before_the_user_chooses(tab, services, dashboard):
    _, wikipedia = services
    tab.goto(dashboard.url)
    button(tab, "No, thanks").click()
    expect(tab.get_by_label("E-mail address")).to_have_count(0)
    settle(tab)  # the form goes before the answer is saved
    assert not load_settings().should_ask_contact

    papers = example_papers()[:12]
    upload(tab, "draft.txt", "\n\n".join(paper.abstract for paper in papers).encode())
    expect(tab.get_by_text("May phrases from these files be looked up on Wikipedia?")).to_be_visible()
    expect(button(tab, "Map 12 papers")).to_be_disabled()
    tab.get_by_text("Send short phrases to Wikipedia").click()
    expect(button(tab, "Map 12 papers")).to_be_enabled()
    assert not wikipedia.requests

    button(tab, "Map 12 papers").click()
    expect(tab.locator(".panel h3")).to_be_visible()
    assert wikipedia.requests
    assert list_collections()[0].provenance.wikipedia == "live Wikipedia"
