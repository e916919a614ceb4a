"""The map inside Streamlit: what goes to Python, and what comes back."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.map_handle import boxes, drag_slider, paper_ids, topic
from tests.browser.server import ROOT, Dashboard


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Dashboard(
        tmp_path_factory.mktemp("map") / "server.log", Path(__file__).with_name("map_app.py")
    ) as running:
        yield running
    assert "Traceback" not in running.output()


@pytest.fixture
def received(tab):
    """The size of each message from the server."""
    sizes = []
    tab.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    return sizes


@pytest.fixture
def page(tab, received, server):
    tab.goto(server.url)
    expect(topic(tab, "Fruit")).to_be_visible()
    return tab


def python_says(page, text):
    expect(page.get_by_test_id("stText")).to_contain_text(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_size_and_selection_reach_python_without_resending_and_survive_a_regrown_map(page, received):
    python_says(page, "T=2 selected=Fruit")
    received.clear()
    drag_slider(page, 3)
    python_says(page, "T=3")
    canvas = page.locator("canvas").element_handle()
    topic(page, "Citrus").click()
    python_says(page, "T=3 selected=Citrus")
    assert sum(received) < 150_000  # the viewer's code alone is 500,000 bytes
    assert canvas.evaluate("canvas => canvas.isConnected")

    press(page, "regrown")
    expect(topic(page, "Soil")).to_be_visible()
    assert [box["title"] for box in boxes(page)] == ["Fruit", "Soil", "Citrus"]
    expect(page.locator(".panel h3")).to_have_text("Citrus")
    python_says(page, "T=3 selected=Citrus")


def test_each_action_is_reported_once(page):
    page.get_by_text("Why this topic?").click()
    expect(page.get_by_text("It names the field.")).to_be_visible()
    press(page, "Pin")
    python_says(page, "events=[('pin', 'Fruit', None)]")
    page.get_by_label("More actions for this topic").click()
    press(page, "Hide")
    python_says(page, "('hide', 'Fruit', None)]")
    page.get_by_label("Actions for Groves").click()
    press(page, "Exclude")
    python_says(page, "('exclude', 'Fruit', 'c')]")
    topic(page, "Lemon").click()
    python_says(
        page, "Lemon events=[('pin', 'Fruit', None), ('hide', 'Fruit', None), ('exclude', 'Fruit', 'c')]"
    )


def test_python_selects_a_topic_beyond_the_slider_or_off_the_map(page):
    press(page, "find cold storage")
    expect(topic(page, "cold storage")).to_be_visible()
    python_says(page, "T=4 selected=cold storage")
    press(page, "find Soil")
    expect(page.locator(".panel")).to_contain_text("Not on the map.")
    expect(page.locator("[data-paper]")).to_have_attribute("data-paper", "e")
    topic(page, "Lemon").click()
    python_says(page, "T=4 selected=Lemon")


def test_further_pages_come_from_python(page):
    press(page, "large")
    expect(page.locator("[data-paper]")).to_have_count(10)
    page.get_by_label("Order of the papers").select_option("citations")
    for count in (30, 50):
        page.get_by_role("button", name="Show more").click()
        expect(page.locator("[data-paper]")).to_have_count(count)
    citations = [int(id[1:]) for id in paper_ids(page)]
    assert citations == sorted(set(citations), reverse=True)


def test_an_empty_map_and_a_compact_one(page):
    press(page, "empty")
    expect(page.get_by_text("No topics to show.")).to_be_visible()
    press(page, "fruit")
    page.get_by_text("compact").click()
    expect(page.locator(".panel")).to_have_count(0)
    expect(topic(page, "Lemon")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(0)


def test_a_run_that_overtakes_another_does_not_remove_the_map(tab):
    bridge = (ROOT / "pages/widgets/map_view.js").read_text("utf-8")
    counts = tab.evaluate(
        """async (bridge) => {
            const { default: render } = await import(`data:text/javascript,${encodeURIComponent(bridge)}`);
            const place = () => document.body.appendChild(document.createElement("div"));
            const [scene, host, counts] = [place(), place(), { updates: 0, destroyed: 0 }];
            globalThis.TopicScopeViewer = class {
                update = () => counts.updates++;
                destroy = () => counts.destroyed++;
            };
            render({ parentElement: scene, data: new TextEncoder().encode('["map", "a"]\\n{}') })();
            const data = { key: "map", scene: "a", view: {}, address: {}, extras: {} };
            const cleanUp = render({ parentElement: host, data });
            cleanUp();
            const whileShown = { ...counts };
            host.remove();
            cleanUp();
            return [whileShown, counts];
        }""",
        bridge,
    )
    assert counts == [{"updates": 1, "destroyed": 0}, {"updates": 1, "destroyed": 1}]
