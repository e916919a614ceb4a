import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.analysis.small_map import summary_names
from tests.browser.map_handle import drag_slider, topic
from tests.browser.steps import act_on_topic, button, open_map, settle, unfold, upload
from tests.net.replay import ReplayServer
from tests.search.services import search_server
from topicscope.core.example import example_dump, example_papers
from topicscope.core.library.collections import list_collections, list_edits, save_collection
from topicscope.core.settings import load_settings, save_settings
from topicscope.core.wikipedia.build import build_index


@pytest.fixture
def local_index(tmp_path):
    (tmp_path / "wiki.xml").write_bytes(example_dump())
    build_index([tmp_path / "wiki.xml"], load_settings().index_path)


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode()


def test_the_example_opens_and_its_slider_and_topics_work(tab, dashboard, example_map):
    names = summary_names(example_map)
    tab.goto(dashboard.url)
    button(tab, "Open the example").click()
    expect(topic(tab, names[7])).to_be_visible()
    expect(topic(tab, names[20])).to_have_count(0)

    drag_slider(tab, 25)
    topic(tab, names[20]).click()
    expect(tab.locator(".panel h3")).to_have_text(names[20])
    expect(tab.locator("[data-paper] mark").first).to_be_visible()

    for section, inside in (
        ("Trends", "rising or fading only when"),
        ("The full graph", "The summary chooses from"),
        ("About this map", "Summary model"),
    ):
        tab.get_by_text(section).first.click()
        expect(tab.get_by_text(inside)).to_be_visible()
    tab.get_by_role("tab", name="Drawing").click()
    expect(tab.get_by_test_id("stGraphVizChart").get_by_text("Machine learning").first).to_be_visible()

    dashboard.restart()
    tab.goto(tab.url)
    expect(topic(tab, names[7])).to_be_visible()


def test_a_map_is_corrected_explored_and_exported(tab, dashboard, example_map):
    names, id = summary_names(example_map), save_collection(example_map)
    open_map(tab, dashboard, id)
    act_on_topic(tab, names[2], "Hide")
    expect(topic(tab, names[2])).to_have_count(0)
    button(tab, "Edits").click()
    button(tab, "Undo").click()
    expect(topic(tab, names[2])).to_be_visible()
    tab.keyboard.press("Escape")

    act_on_topic(tab, names[1], "Open as map")
    expect(tab.get_by_role("heading", name=f"{example_map.provenance.name}: {names[1]}")).to_be_visible()
    settle(tab)
    button(tab, "Back").click()
    expect(topic(tab, names[0])).to_be_visible()  # until then, clicks go to the map that is leaving
    act_on_topic(tab, names[1], "Rename")
    tab.get_by_label("New name").fill("*My* $name$")
    tab.get_by_label("New name").press("Enter")
    expect(tab.locator(".panel h3")).to_have_text("*My* $name$")

    button(tab, "Find").click()
    tab.get_by_label("A topic, or words from a paper").fill(example_map.papers[0].title)
    button(tab, re.compile(example_map.papers[0].title[:12])).click()
    paper = tab.get_by_role("dialog").filter(has_text="Its topics")
    paper.locator('[class*="st-key-reject_"] button').locator("visible=true").first.click()
    expect(button(tab, "Edits (2)").or_(tab.get_by_text("Edits (2)")).first).to_be_attached()
    button(paper, "Exclude from the collection").click()
    expect(tab.get_by_text("59 of 60 papers.", exact=True)).to_be_visible()
    assert [edit.action for edit in list_edits(id).values()] == ["rename", "reject", "exclude"]

    settle(tab)
    button(tab, "Export").click()
    with tab.expect_download() as download:
        button(tab, "Figure (SVG)").click()
    assert "*My* $name$" in download.value.path().read_text(encoding="utf-8")


def test_an_upload_goes_nowhere_until_the_user_chooses(tab, start_dashboard, monkeypatch):
    with ReplayServer() as wikipedia:
        monkeypatch.setenv("TOPICSCOPE_WIKIPEDIA_API", wikipedia.url)
        tab.goto(start_dashboard().url)
        upload(tab, "empty.csv", b"")
        expect(tab.get_by_role("alert").filter(has_text="empty.csv")).to_be_visible()
        tab.reload()
        papers = example_papers()
        rows = [(one.abstract, other.abstract) for one, other in zip(papers, reversed(papers), strict=True)]
        upload(tab, "mine.csv", table(["Before", "After"], rows))
        tab.get_by_role("combobox", name="Text column").click()
        tab.get_by_role("option", name="After").click()
        expect(tab.get_by_text("Read 60 papers")).to_be_visible()
        expect(button(tab, "Map 60 papers")).to_be_disabled()
        tab.get_by_text("Keep everything on this computer").click()
        button(tab, "Map 60 papers").click()
        expect(tab.get_by_text("Made without Wikipedia.")).to_be_visible()
        assert wikipedia.requests == []


def test_a_search_is_mapped_saved_and_run_again(tab, start_dashboard, monkeypatch, local_index):
    with search_server("openalex", example_papers()[:55]) as openalex:
        monkeypatch.setenv("TOPICSCOPE_OPENALEX_URL", openalex.url)
        tab.goto(start_dashboard().url)
        tab.get_by_label("Search for papers").fill("machine learning")
        tab.get_by_label("Search for papers").press("Enter")
        expect(topic(tab, "Machine learning")).to_be_visible()
        expect(tab.get_by_text("55 of 55 hits in OpenAlex")).to_be_visible()
        expect(tab).to_have_url(re.compile(r"q=machine(\+|%20)learning"))

        openalex.papers = list(example_papers())
        unfold(tab, "About this map")
        button(tab, "Search again").click()
        expect(tab.get_by_text("5 new papers since")).to_be_visible()
        settle(tab)
        tab.wait_for_timeout(700)
        button(tab, "Map today's results").click()
        expect(tab.get_by_text("60 of 60 hits in OpenAlex").first).to_be_visible()
    assert [entry.paper_count for entry in list_collections()] == [60, 55]


def test_with_no_network_the_page_says_so_and_offers_what_works(tab, dashboard):
    save_settings(contact_asked=True)
    tab.goto(f"{dashboard.url}/?q=feature+selection")
    expect(tab.get_by_role("alert").filter(has_text=re.compile("connect|reach", re.I))).to_be_visible()
    button(tab, "Open the example").click()
    expect(topic(tab, "Machine learning")).to_be_visible()
