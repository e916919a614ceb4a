"""Things that a user does on many pages."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.map_handle import topic

_STILL_PAGE = """async () => {
    const isMoving = (animation) =>
        animation.playState === "running" && animation.effect.getComputedTiming().endTime < Infinity;
    const isBusy = () =>
        document.querySelector("[data-testid=stApp]")?.dataset.testScriptState !== "notRunning" ||
        document.querySelector("[data-testid=stSkeleton]") ||
        document.getAnimations().some(isMoving);
    for (let stillFrames = 0; stillFrames < 3; stillFrames = isBusy() ? 0 : stillFrames + 1)
        await new Promise(requestAnimationFrame);
}"""


def button(tab, name):
    return tab.get_by_role("button", name=name).locator("visible=true").first


def summary_topics(topic_map):
    return [topic_map.graph.topics[topic] for topic in topic_map.summary.sequence]


def open_map(tab, dashboard, id, /, **view):
    tab.goto(f"{dashboard.url}/?{urlencode({'collection': id, **view})}")
    expect(tab.locator(".panel h3")).to_be_visible()
    settle(tab)


def settle(tab):
    """Wait until the server has answered all that the tab has asked, and the page has stopped moving."""
    while True:
        tab.evaluate(_STILL_PAGE)
        if not tab.runs.is_waiting:
            return
        tab.runs.wait()


def unfold(tab, label):
    """Open an expander or a tab, and wait out its animation, during which a click can miss."""
    settle(tab)
    tab.get_by_text(label, exact=True).click()
    settle(tab)


def act_on_topic(tab, title, action):
    settle(tab)
    topic(tab, title).click()
    choose_action(tab, action)


def choose_action(tab, action):
    """Of the topic in the panel."""
    wanted = tab.locator(".panel button").filter(has_text=action).first
    if not wanted.is_visible():
        tab.get_by_label("More actions for this topic").first.click()
    wanted.click()


def search(tab, query):
    settle(tab)
    tab.get_by_label("Search for papers").fill(query)
    tab.keyboard.press("Enter")


def export(tab, label):
    """The content of a file from the Export menu."""
    settle(tab)
    button(tab, "Export").click()
    with tab.expect_download() as download:
        button(tab, label).click()
    tab.keyboard.press("Escape")
    return download.value.path().read_text(encoding="utf-8")


def upload(tab, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    tab.locator("input[type=file]").last.set_input_files([file])
