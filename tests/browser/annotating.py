"""Things that an annotator does."""

from playwright.sync_api import expect

from tests.browser.steps import settle


def open_board(tab, dashboard, name, task=None):
    """Open the Annotate page in a browser that has not given a name yet."""
    tab.goto(f"{dashboard.url}/annotate" + (f"?task={task}" if task else ""))
    tab.get_by_label("Your name").fill(name)
    tab.get_by_label("Your name").press("Enter")
    expect(tab.locator("#topics tbody tr").first).to_be_visible()
    settle(tab)


def label_by_keyboard(tab, titles):
    """Types without waiting for answers, as a quick annotator does."""
    expect(tab.locator("#topics tbody tr").first).to_be_visible()
    tab.get_by_label("Find a topic").focus()
    for title in titles:
        tab.keyboard.insert_text(title)
        tab.keyboard.press("Enter")


def topic_cell(tab, title):
    return tab.locator("#topics td:first-child").get_by_text(title, exact=True)


def sequence(tab):
    """The topics that are saved."""
    return tab.get_by_label("Your sequence").locator("li span")
