"""The Missing topics page, on the example."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, settle
from topicscope.core.library.collections import save_collection
from topicscope.core.library.ratings import rated_precision


@pytest.fixture
def page(tab, dashboard, example_map):
    tab.goto(f"{dashboard.url}/missing_topics?collection={save_collection(example_map)}")
    expect(tab.locator(".st-key-missing_list")).to_contain_text(example_map.papers[0].title)
    settle(tab)
    return tab


def test_lists_heat_map_gaps_and_download(page):
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) > 100

    page.get_by_role("tab", name="Heat map").click()
    expect(page.get_by_test_id("stVegaLiteChart")).to_be_visible()

    page.get_by_role("tab", name="Mentioned by none").click()
    button(page, "Search for").click()
    page.wait_for_url(lambda url: "q=" in url)


def test_a_draft_is_checked_edited_and_checked_again(page):
    page.get_by_role("tab", name="Check my draft").click()
    draft, advice = page.get_by_label("Your draft"), page.locator(".st-key-draft_advice")
    for text, is_missing in [
        ("We use deep learning for computer vision.", True),
        ("We use deep learning and a CNN for computer vision.", False),
    ]:
        draft.fill(text)
        draft.blur()
        settle(page)
        page.get_by_role("button", name="Check", exact=True).click()
        settle(page)
        lacking = advice.locator(".ts-cards .ts-topic b").filter(has_text="Convolutional neural network")
        expect(lacking.first).to_be_visible(visible=is_missing)


def test_a_blind_rating_is_stored(page):
    page.get_by_role("tab", name="Rate suggestions").click()
    page.get_by_label("Your name").fill("first")
    button(page, "Start").click()
    page.get_by_text("Relevant", exact=True).first.click()
    expect(page.get_by_text("first has rated 1 of")).to_be_visible()
    assert {one.precision for one in rated_precision()} == {1}
