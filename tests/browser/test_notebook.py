"""A map as the output of a notebook's cell."""

import pytest
from playwright.sync_api import expect

import topicscope as ts
from tests.browser.map_handle import boxes


@pytest.mark.parametrize("most_abstracts", [2000, 10])
def test_two_maps_have_their_own_sliders_and_cannot_reach_the_page(tab, monkeypatch, most_abstracts):
    monkeypatch.setattr("topicscope.core.api.notebook.MOST_ABSTRACTS", most_abstracts)
    topic_map = ts.build_map(ts.example_papers(), ts.example_provider(), '"></iframe><h2>machine learning')
    tab.set_content(topic_map._repr_html_() * 2)
    first, second = tab.frames[1:]
    first.get_by_role("slider").fill("3")
    assert (len(boxes(first)), len(boxes(second))) == (3, 8)
    expect(first.locator("[data-paper]").first).to_be_attached()
    expect(tab.locator("h2")).to_have_count(0)
    assert (
        first.evaluate("() => { try { return parent.document.title } catch (error) { return error.name } }")
        == "SecurityError"
    )
