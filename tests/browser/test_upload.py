"""The upload box: changing how files are read, and mapping that nothing else cancels."""

from playwright.sync_api import expect

from tests.browser.steps import button, settle, unfold, upload
from tests.papers.samples import STUDIES
from tests.papers.writers import workbook
from topicscope.core.example import example_papers
from topicscope.core.library.collections import list_collections
from topicscope.core.library.schema import COLLECTIONS
from topicscope.core.settings import save_settings


def choose(tab, label, option):
    settle(tab)
    tab.get_by_role("combobox", name=label).click()
    tab.get_by_role("option", name=option, exact=True).click()
    tab.keyboard.press("Escape")


def test_columns_and_sheets_can_be_chosen(tab, dashboard):
    unclear = [
        ("Left", "Right", "Code"),
        *((text, text[::-1].lower() + ". So on.", 1999) for _, text in STUDIES[:2]),
    ]
    tab.set_viewport_size({"width": 1366, "height": 1400})  # Scrolling would close an open list.
    tab.goto(dashboard.url)
    upload(tab, "mine.xlsx", workbook(unclear, [("Title", "Abstract"), STUDIES[2]], hidden="S2"))
    expect(tab.get_by_text("Which column of mine.xlsx, sheet S1 holds the text?")).to_be_visible()
    choose(tab, "Text column", "Left")
    expect(tab.get_by_text("2 records: abstract from “Left”, year from “Code”")).to_be_visible()
    unfold(tab, "Change how they are read")
    choose(tab, "Title", "Right")
    expect(tab.get_by_text("title from “Right”, abstract from “Left”")).to_be_visible()
    choose(tab, "Sheets of", "S2")
    expect(button(tab, "Map 3 papers")).to_be_visible()
    settle(tab)
    expect(tab.get_by_role("combobox", name="Sheets of")).to_be_visible()


def test_touching_the_page_neither_cancels_nor_repeats_a_mapping(tab, dashboard):
    save_settings(wikipedia="none")
    tab.goto(dashboard.url)
    upload(tab, "mine.txt", "\n\n".join(paper.abstract for paper in example_papers()[:30]).encode())
    with COLLECTIONS.writing():  # The mapping cannot end while the library is held.
        button(tab, "Map 30 papers").click()
        expect(tab.get_by_text("Saving to the library")).to_be_visible()
        expect(button(tab, "Stop")).to_be_visible()
        tab.get_by_text("Paste abstracts").click()
        tab.get_by_role("button", name="Read", exact=True).click()
    expect(tab.locator(".panel h3")).to_be_visible()
    assert [saved.paper_count for saved in list_collections()] == [30]


def test_a_failed_mapping_says_why_and_can_be_tried_again(tab, dashboard):
    save_settings(wikipedia="none")
    tab.goto(dashboard.url)
    upload(tab, "mine.txt", b"It is so.")
    button(tab, "Map 1 paper").click()
    expect(tab.get_by_text("No topics were found")).to_be_visible()
    expect(button(tab, "Map 1 paper")).to_be_enabled()
