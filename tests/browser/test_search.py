"""From a typed query to a map, with a stand-in for OpenAlex."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, choose_action, search, settle, unfold, upload
from tests.net.replay import ReplayServer
from tests.search.services import search_server, variable
from topicscope.core.example import example_papers
from topicscope.core.library.collections import list_collections, list_edits
from topicscope.core.settings import save_settings


@pytest.fixture
def openalex(monkeypatch, dashboard):
    with search_server("openalex", example_papers()[:55]) as server:
        monkeypatch.setenv(variable("openalex"), server.url)
        dashboard.take_environment()
        yield server


def is_showing(tab, name):
    expect(tab.locator("h2.ts-heading")).to_have_text(name)
    expect(tab.locator(".panel h3")).to_be_visible()
    settle(tab)


def test_back_leads_to_the_map_before_and_a_repeated_query_offers_the_saved_one(tab, dashboard, openalex):
    save_settings(wikipedia="none")
    tab.goto(dashboard.url)
    for query in ("machine learning", "learning"):
        search(tab, query)
        is_showing(tab, query)
    tab.locator("[data-topic]").locator("visible=true").nth(2).click()
    choose_action(tab, "Hide")
    expect(tab.get_by_text("Edits (1)").first).to_be_visible()
    asked = len(openalex.requests)

    tab.go_back()
    is_showing(tab, "machine learning")
    expect(tab.get_by_label("Search for papers")).to_have_value("machine learning")
    search(tab, " Learning")
    expect(tab.get_by_text("55 papers and 1 edit")).to_be_visible()
    button(tab, "Open the saved map").click()
    is_showing(tab, "learning")
    expect(tab.get_by_text("Edits (1)").first).to_be_visible()
    assert (len(list_collections()), len(openalex.requests)) == (2, asked)

    tab.goto(f"{dashboard.url}/?q=learning")
    button(tab, "Make a new map").click()
    is_showing(tab, "learning")
    assert len(list_collections()) == 3


def test_a_search_is_brought_up_to_date_with_its_edits(tab, dashboard, openalex):
    save_settings(wikipedia="none")
    tab.goto(f"{dashboard.url}/?q=machine+learning")
    is_showing(tab, "machine learning")
    tab.locator("[data-topic]").locator("visible=true").nth(2).click()
    choose_action(tab, "Pin")
    openalex.papers = list(example_papers())
    unfold(tab, "About this map")
    expect(tab.get_by_text("Sent as: ")).to_have_count(1)
    button(tab, "Search again").click()
    expect(tab.get_by_text("5 new papers since")).to_be_visible()
    settle(tab)
    button(tab, "Map today's results").click()
    expect(tab.locator(".coverage")).to_contain_text("of 60 papers")
    new, old = list_collections()
    assert (new.paper_count, old.paper_count) == (60, 55)
    assert [edit.action for edit in list_edits(new.id).values()] == ["pin"]


def test_a_year_narrows_one_search_and_not_the_next(tab, dashboard, openalex):
    save_settings(wikipedia="none")
    tab.goto(dashboard.url)
    button(tab, "Options").click()
    tab.get_by_role("combobox", name="From year").fill("2015")
    tab.get_by_role("option", name="2015").click()
    button(tab, "Options").click()
    search(tab, "machine learning")
    is_showing(tab, "machine learning")
    expect(tab.get_by_text("Searched from 2015.")).to_be_visible()
    search(tab, "learning")
    is_showing(tab, "learning")
    assert [saved.provenance.search.first_year for saved in list_collections()] == [None, 2015]


def test_with_no_network_the_page_says_so_and_offers_what_works(tab, dashboard):
    tab.goto(dashboard.url)
    search(tab, "feature selection")
    expect(tab.get_by_role("alert")).to_contain_text(re.compile("could not be reached"))
    expect(button(tab, "Try again")).to_be_visible()
    settle(tab)
    button(tab, "Open the example").click()
    expect(tab.locator(".panel h3")).to_be_visible()
    expect(tab.get_by_role("alert")).to_have_count(0)


def test_nothing_of_an_upload_is_sent_until_the_user_agrees(tab, dashboard, openalex, monkeypatch):
    with ReplayServer() as wikipedia:
        monkeypatch.setenv("TOPICSCOPE_WIKIPEDIA_API", wikipedia.url)
        dashboard.take_environment()
        tab.goto(dashboard.url)
        upload(tab, "mine.txt", "\n\n".join(paper.abstract for paper in example_papers()[:30]).encode())
        expect(button(tab, "Map 30 papers")).to_be_disabled()
        tab.get_by_text("Keep everything on this computer").click()
        button(tab, "Map 30 papers").click()
        is_showing(tab, "mine")
        expect(tab.get_by_text("Made without Wikipedia.")).to_be_visible()

        choose_action(tab, "Search for it")
        expect(tab.get_by_role("dialog")).to_contain_text("Searching sends it to OpenAlex")
        settle(tab)
        assert wikipedia.requests == openalex.requests == []
        save_settings(wikipedia="none")
        button(tab, "Send it and search").click()
        expect(tab.get_by_text(re.compile("hits.* in OpenAlex"))).to_be_visible()
