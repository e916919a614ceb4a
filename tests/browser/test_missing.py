"""The Missing topics page, on the example."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, settle, upload
from tests.live.conftest import api_address, wiki  # noqa: F401
from topicscope.core.library.collections import save_collection
from topicscope.core.library.ratings import rated_precision
from topicscope.core.papers.provenance import LIVE_WIKIPEDIA, Provenance

DRAFT = "We use deep learning for computer vision, and test image classification."


@pytest.fixture
def page(tab, dashboard, example_map):
    tab.goto(f"{dashboard.url}/missing_topics?collection={save_collection(example_map)}")
    expect(tab.locator(".st-key-missing_list")).to_contain_text(example_map.papers[0].title)
    settle(tab)
    return tab


def write_draft(page, text):
    page.get_by_label("Your draft", exact=True).fill(text)
    page.get_by_label("Your draft", exact=True).blur()
    settle(page)


def check(page):
    settle(page)
    page.get_by_role("button", name="Check", exact=True).click()
    settle(page)
    return page.locator(".st-key-draft_advice")


def downloaded(page, label):
    with page.expect_download() as download:
        button(page, label).click()
    return download.value.path().read_text("utf-8")


def test_lists_heat_map_and_download_and_the_view_survives_a_reload(page, example_map):
    assert "most similar papers discuss it" in downloaded(page, "Download CSV")

    title = example_map.papers[3].title
    page.locator(".st-key-missing_papers").get_by_text(title).click()
    expect(page.locator(".st-key-missing_list")).to_contain_text(title)
    page.get_by_role("tab", name="Heat map").click()
    expect(page.get_by_test_id("stVegaLiteChart")).to_be_visible()
    page.reload()
    expect(page.get_by_test_id("stVegaLiteChart")).to_be_visible()
    page.get_by_role("tab", name="Paper by paper").click()
    expect(page.locator(".st-key-missing_list")).to_contain_text(title)


def test_a_draft_is_checked_mended_and_ends_in_references_that_it_lacks(page):
    page.get_by_role("tab", name="Check my draft").click()
    write_draft(page, DRAFT)
    advice = check(page)
    lacking = advice.locator(".ts-cards .ts-topic b")
    topic, phrase = lacking.first.inner_text(), advice.locator("mark").first.inner_text()
    cited = advice.locator(".ts-closest li").first.inner_text().rpartition(" (")[0]

    upload(page, "draft.md", f"# Images\n\n{DRAFT} It has {phrase}.\n\n## References\n\n1. {cited}.".encode())
    expect(page.get_by_label("Its references")).to_have_value(f"1. {cited}.")
    check(page)
    expect(advice).to_contain_text("Your references have 1 of these")
    assert topic not in lacking.all_inner_texts()
    expect(advice.locator(".ts-closest li").filter(has_text=cited)).not_to_contain_text("Not cited yet")
    assert cited in downloaded(page, "RIS")


def test_a_draft_stays_here_whatever_the_collection_allows(wiki, monkeypatch, tab, dashboard, example_map):  # noqa: F811
    monkeypatch.setenv("TOPICSCOPE_CONTACT", "tests@example.org")
    dashboard.take_environment()
    id = save_collection(replace(example_map, provenance=Provenance("Mine", wikipedia=LIVE_WIKIPEDIA)))
    tab.goto(f"{dashboard.url}/missing_topics?collection={id}&background=wikipedia")
    expect(tab.locator(".st-key-missing_list")).to_be_visible()
    tab.get_by_role("tab", name="Check my draft").click()
    write_draft(tab, DRAFT)
    before = len(wiki.requests)
    assert before

    expect(check(tab)).to_contain_text("Choose first")
    tab.get_by_text("Keep everything on this computer").click()
    expect(check(tab).locator(".ts-cards > li").first).to_be_visible()
    assert len(wiki.requests) == before

    tab.get_by_text("Send short phrases to Wikipedia").click()
    settle(tab)
    write_draft(tab, "Another draft, on spectral clustering.")
    expect(check(tab)).to_contain_text("Choose first")
    assert len(wiki.requests) == before

    tab.get_by_text("Send short phrases to Wikipedia").click()
    expect(check(tab)).to_contain_text("The papers closest to your draft")
    assert len(wiki.requests) > before


def test_no_rating_is_lost_however_quick_the_clicks(page):
    page.get_by_role("tab", name="Rate suggestions").click()
    page.get_by_label("Your name").fill("first")
    page.keyboard.press("Enter")
    relevant = page.get_by_role("button", name="Relevant", exact=True)
    expect(relevant.nth(2)).to_be_visible()
    count = relevant.count()
    relevant.evaluate_all("buttons => [...buttons, buttons[0]].forEach((button) => button.click())")
    page.get_by_role("tab", name="Heat map").click()
    page.wait_for_function("!topicScopeOutbox.pending('ratings').length")
    page.get_by_role("tab", name="Rate suggestions").click()
    expect(page.get_by_text(f"first has rated {count - 1} of {count}.")).to_be_visible()
    assert {one.precision for one in rated_precision()} == {1}
