"""The first map, shown while live Wikipedia is slow or refuses."""

import pytest
from playwright.sync_api import expect

from tests.browser.map_handle import topic
from tests.browser.steps import button, choose_action, search, settle
from tests.live.conftest import api_address, wiki  # noqa: F401
from tests.net.replay import Reply, hold_replies
from tests.search.services import search_server, variable
from topicscope.core.example import EXAMPLE_QUERY, example_papers
from topicscope.core.library.collections import list_collections
from topicscope.core.library.opening import open_collection
from topicscope.core.papers.provenance import LIVE_WIKIPEDIA
from topicscope.core.settings import load_settings

WAITING = "Waiting for Wikipedia"


@pytest.fixture
def wikipedia(wiki, monkeypatch, dashboard):  # noqa: F811
    with search_server("openalex", example_papers()) as openalex:
        monkeypatch.setenv(variable("openalex"), openalex.url)
        dashboard.take_environment()
        yield wiki


def test_wikipedia_s_map_arrives_without_moving_the_user_or_losing_an_edit(tab, dashboard, wikipedia):
    may_answer = hold_replies(wikipedia)
    tab.goto(dashboard.url)
    search(tab, EXAMPLE_QUERY)
    expect(tab.get_by_text(WAITING)).to_be_visible()
    (saved,) = list_collections()
    first = open_collection(saved.id)
    chosen = first.graph.topics[first.summary.sequence[1]].title
    tab.get_by_role("slider").first.press("ArrowRight")
    topic(tab, chosen).click()
    choose_action(tab, "Pin")
    expect(tab.get_by_text("Edits (1)").first).to_be_visible()

    may_answer.set()
    expect(tab.get_by_text(WAITING)).to_have_count(0)
    settle(tab)
    whole = open_collection(saved.id)
    assert whole.provenance.wikipedia == LIVE_WIKIPEDIA
    expect(tab.get_by_role("slider").first).to_have_value("9")
    expect(tab.locator(".panel h3")).to_contain_text(whole.graph.topics[whole.summary.sequence[1]].name)
    expect(tab.get_by_text("Edits (1)").first).to_be_visible()


def test_a_long_wait_offers_the_contact_which_ends_it(tab, dashboard, wikipedia):
    wikipedia.script = [None, Reply("Too many requests.", 429, {"Retry-After": 68})]
    tab.goto(dashboard.url)
    search(tab, EXAMPLE_QUERY)
    button(tab, "Make it faster").click()
    tab.get_by_label("Your e-mail or web address").fill("no thanks")
    button(tab, "Save").click()
    expect(tab.get_by_role("alert")).to_contain_text("not an e-mail or web address")
    tab.get_by_label("Your e-mail or web address").fill("me@example.org")
    button(tab, "Save").click()
    expect(tab.get_by_text(WAITING)).to_have_count(0)
    assert load_settings().contact == "me@example.org"
    assert all("me@example.org" in request.headers["User-Agent"] for request in wikipedia.requests[2:])
    assert list_collections()[0].provenance.wikipedia == LIVE_WIKIPEDIA


def test_after_a_refusal_the_map_stays_and_is_completed_later(tab, dashboard, wikipedia):
    wikipedia.script = [Reply("Forbidden", 403)]
    tab.goto(dashboard.url)
    search(tab, EXAMPLE_QUERY)
    expect(tab.get_by_text("give no contact address")).to_be_visible()
    expect(tab.locator(".panel h3")).to_be_visible()
    wikipedia.script = [Reply("Gone", 404)]
    button(tab, "Try again").click()
    expect(tab.get_by_text("HTTP 404")).to_be_visible()
    settle(tab)
    button(tab, "Stop waiting").click()
    settle(tab)
    tab.reload()
    may_answer = hold_replies(wikipedia)
    button(tab, "Complete it with Wikipedia").click()
    expect(tab.get_by_text(WAITING)).to_be_visible()
    may_answer.set()
    expect(tab.get_by_text(WAITING)).to_have_count(0)
    assert list_collections()[0].provenance.wikipedia == LIVE_WIKIPEDIA
