"""The address is the view, and the browser and the server agree after they have lost each other."""

import json
import re
from dataclasses import replace
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.map_handle import drag_slider, paper_ids, topic
from tests.browser.steps import (
    act_on_topic,
    button,
    choose_action,
    export,
    open_map,
    settle,
    summary_topics,
    unfold,
)
from topicscope.core.analysis.link_changes import as_phrase
from topicscope.core.library.collections import delete_collection, list_edits, replace_map, save_collection
from topicscope.core.library.stored_marks import load_marks
from topicscope.core.settings import save_settings


def view(tab):
    """What a user would say that the page shows."""
    expect(tab.locator(".panel h3")).to_be_visible()
    settle(tab)
    return {
        "title": tab.locator("h2.ts-heading").inner_text(),
        "size": tab.get_by_role("slider", name="Number of topics").input_value(),
        "selected": tab.locator(".panel h3").inner_text(),
        "years": tab.locator(".st-key-years_menu button p").first.inner_text(),
        "mode": tab.get_by_role("group", name="View").locator("[aria-pressed=true]").inner_text(),
        "about": tab.get_by_text("Summary model").count(),
    }


def test_the_view_survives_back_forward_reload_and_another_page(tab, dashboard, example_map):
    topics = summary_topics(example_map)
    open_map(tab, dashboard, save_collection(example_map))
    drag_slider(tab, 12)
    topic(tab, topics[1].title).click()
    views = [view(tab)]
    assert (views[0]["size"], views[0]["selected"]) == ("12", topics[1].name)

    choose_action(tab, "Open as map")
    expect(tab.locator("h2.ts-heading")).to_contain_text(topics[1].name)
    settle(tab)
    drag_slider(tab, 3)
    views.append(view(tab))
    button(tab, "Years").click()
    tab.get_by_role("slider", name="Map only the papers from").first.press("ArrowRight")
    expect(button(tab, "All years")).to_be_visible()
    tab.keyboard.press("Escape")
    views.append(view(tab))
    unfold(tab, "About this map")
    button(tab, "Outline").click()
    views.append(view(tab))
    assert all(one != other for one, other in pairwise(views))

    for earlier in reversed(views[:-1]):
        tab.go_back()
        assert view(tab) == earlier
    for later in views[1:]:
        tab.go_forward()
        assert view(tab) == later
    tab.reload()
    assert view(tab) == views[-1]
    tab.get_by_role("link", name="Library").click()
    expect(tab.get_by_role("heading", name="Library")).to_be_visible()
    tab.get_by_role("link", name="Explore").click()
    assert view(tab) == views[-1]


def test_an_address_that_has_gone_stale_still_leads_somewhere(tab, dashboard, example_map):
    id = save_collection(example_map)
    open_map(tab, dashboard, id, size="-3", topic="Gone", open="Gone", years="soon", tab="old")
    shown = view(tab)
    assert (shown["size"], shown["selected"]) == ("8", summary_topics(example_map)[0].name)

    delete_collection(id)
    tab.goto(f"{dashboard.url}/?collection={id}&q=my+words")
    expect(tab.get_by_role("alert")).to_contain_text("not in this library")
    expect(tab.get_by_label("Search for papers")).to_have_value("my words")
    expect(tab.get_by_test_id("stFileUploader")).to_be_visible()
    expect(tab.get_by_role("link", name="Compare")).not_to_have_attribute("href", re.compile(id))


def test_what_is_done_during_a_cut_or_a_restart_is_saved_once_and_exported(
    tab, dashboard, relay, example_map
):
    topics, id = summary_topics(example_map), save_collection(example_map)
    banner = tab.locator(".ts-connection")
    open_map(tab, relay, id)
    with relay.cut():
        expect(banner).to_contain_text("No connection")
        drag_slider(tab, 14)
        for hidden in topics[2:4]:
            act_on_topic(tab, hidden.title, "Hide")
        starred = paper_ids(tab)[0]
        button(tab.locator("[data-paper]").first, "Star").click()
        expect(banner).to_contain_text("3 changes are not saved yet")
        assert not list_edits(id)
    expect(tab.get_by_text("Edits (2)").first).to_be_visible()
    expect(banner).to_be_hidden()
    assert load_marks(id).starred == {starred}
    assert len(json.loads(export(tab, "JSON"))["topics"]) == 14

    with relay.cut():
        expect(banner).to_be_visible()
        dashboard.restart()
    expect(banner).to_be_hidden()
    assert len(json.loads(export(tab, "JSON"))["topics"]) == 14
    act_on_topic(tab, topics[1].title, "Hide")
    expect(tab.get_by_text("Edits (3)").first).to_be_visible()
    assert [edit.topic for edit in list_edits(id).values()] == [topics[place].title for place in (2, 3, 1)]


def test_the_selection_follows_its_topic_into_the_map_that_replaces_the_first(tab, dashboard, example_map):
    old = summary_topics(example_map)[2]
    id = save_collection(
        replace(example_map, provenance=replace(example_map.provenance, awaits_wikipedia=True))
    )
    save_settings(wikipedia="none")  # so the test, and no background job, replaces the map
    open_map(tab, dashboard, id, size=11, topic=old.title)
    new = replace(old, title="Another title", merged=())
    topics = tuple(new if one == old else one for one in example_map.graph.topics)
    links = as_phrase(example_map.links, old, new.title)
    replace_map(id, replace(example_map, graph=replace(example_map.graph, topics=topics), links=links))
    button(tab, "Try again").click()
    expect(tab.locator(".panel h3")).to_have_text(new.title)
    assert view(tab)["size"] == "11"


def test_an_action_that_cannot_be_saved_says_so(tab, dashboard, example_map):
    id, hidden = save_collection(example_map), summary_topics(example_map)[2]
    open_map(tab, dashboard, id, topic=hidden.title)
    delete_collection(id)
    choose_action(tab, "Hide")
    failure = tab.get_by_role("alert").filter(has_text="Not saved.")
    expect(failure).to_contain_text("not in this library")
    button(tab, "Dismiss").click()
    expect(failure).to_have_count(0)
    expect(tab.locator(".ts-connection")).to_be_hidden()
