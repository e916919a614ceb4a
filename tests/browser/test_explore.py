import re

from playwright.sync_api import expect

from tests.browser.map_handle import drag_slider, topic
from tests.browser.steps import act_on_topic, button, export, open_map, settle, summary_topics, unfold
from tests.conftest import ROOT
from topicscope.core.library.collections import list_collections, list_edits, save_collection
from topicscope.core.library.opening import import_collection


def test_the_example_opens_and_its_slider_topics_and_tabs_work(tab, dashboard, example_map):
    topics = summary_topics(example_map)
    tab.goto(dashboard.url)
    button(tab, "Open the example").click()
    expect(topic(tab, topics[7].title)).to_be_visible()
    expect(topic(tab, topics[15].title)).to_have_count(0)

    drag_slider(tab, 18)
    topic(tab, topics[15].title).click()
    expect(tab.locator(".panel h3")).to_have_text(topics[15].name)
    expect(tab.locator("[data-paper] mark").first).to_be_visible()
    expect(tab.locator(".why p")).to_have_text(re.compile(r"\w+ \w+"))

    unfold(tab, "Trends")
    expect(tab.get_by_test_id("stVegaLiteChart")).to_be_visible()
    unfold(tab, "About this map")
    expect(tab.get_by_text("Summary model")).to_be_visible()
    unfold(tab, "The full graph, and how it was built")
    tab.get_by_role("tab", name="Drawing").click()
    expect(tab.get_by_test_id("stGraphVizChart").get_by_text(topics[0].name).first).to_be_visible()


def test_a_map_is_corrected_and_exported(tab, dashboard, example_map):
    topics, id = summary_topics(example_map), save_collection(example_map)
    open_map(tab, dashboard, id)
    act_on_topic(tab, topics[2].title, "Hide")
    expect(topic(tab, topics[2].title)).to_have_count(0)
    unfold(tab, "The full graph, and how it was built")
    tab.get_by_label("Missing a topic?").fill(topics[2].name.lower())
    tab.keyboard.press("Enter")
    expect(tab.get_by_text(f"You hid {topics[2].name}.")).to_be_visible()
    button(tab, "Edits").click()
    button(tab, "Undo").click()
    expect(topic(tab, topics[2].title)).to_be_visible()
    tab.keyboard.press("Escape")

    act_on_topic(tab, topics[1].title, "Rename")
    expect(tab.get_by_label("New name")).to_be_visible()
    settle(tab)  # an opening dialog takes the focus
    tab.get_by_label("New name").fill("*My* $name$")
    expect(tab.get_by_label("New name")).to_have_value("*My* $name$")
    tab.get_by_label("New name").press("Enter")
    expect(tab.locator(".panel h3")).to_have_text("*My* $name$")

    settle(tab)
    button(tab, "Full screen").click()
    tab.wait_for_function("document.fullscreenElement")
    tab.get_by_label(re.compile("^Actions for")).first.click()
    button(tab, "Its topics and missing topics").click()
    tab.wait_for_function("!document.fullscreenElement")
    paper = tab.get_by_role("dialog").filter(has_text="Its topics")
    settle(tab)
    paper.locator('[class*="st-key-reject_"] button').locator("visible=true").first.click()
    expect(tab.get_by_text("Edits (2)").first).to_be_attached()
    settle(tab)
    button(paper, "Exclude from the collection").click()
    expect(tab.get_by_text("Shows 59 of 60 papers")).to_be_visible()
    assert [edit.action for edit in list_edits(id).values()] == ["rename", "reject", "exclude"]
    assert "*My* $name$" in export(tab, "Figure (SVG)")


def test_a_map_from_an_earlier_release_is_mapped_again_with_its_edits(tab, dashboard):
    old = import_collection((ROOT / "tests/released/library/edited.topicscope").read_bytes(), "edited")
    open_map(tab, dashboard, old)
    button(tab, "Map again with my edits").click()
    button(tab, "Make the new map").click()
    expect(tab).not_to_have_url(re.compile(old))
    expect(tab.get_by_text("An earlier TopicScope")).to_have_count(0)
    new, kept = list_collections()
    assert (new.is_outdated, kept.id) == (False, old)
    assert (new.paper_count, new.provenance.date) == (kept.paper_count, kept.provenance.date)
    assert len(list_edits(new.id)) == len(list_edits(old)) > 0

    tab.go_back()
    button(tab, "Open the newer map").click()
    expect(tab).to_have_url(re.compile(new.id))
