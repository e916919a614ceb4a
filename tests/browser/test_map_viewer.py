"""The viewer on its own, in an exported page."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.map_handle import boxes, drag_slider, paper_ids, topic
from tests.render.maps import HOSTILE, fruit_map, hostile_map, random_map
from topicscope.core.render.export import export


@pytest.fixture
def opened(new_tab, tmp_path):
    """Opens an export, and fails the test if it asks for anything but itself."""
    requests = []

    def open_export(topic_map, size=8, format="html", **window):
        path = tmp_path / f"ma carte é.{format}"
        path.write_bytes(export(topic_map, format, size))
        tab = new_tab(**window)
        tab.on("request", lambda request: request.is_navigation_request() or requests.append(request.url))
        tab.goto(path.as_uri())
        return tab

    yield open_export
    assert [url for url in requests if not url.startswith("data:")] == []


def overlap(one, other):
    return all(
        one[start] < other[start] + other[extent] and other[start] < one[start] + one[extent]
        for start, extent in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(("width", "height", "theme"), [(1366, 768, "light"), (1920, 1080, "dark")])
def test_labels_are_legible_and_never_overlap_as_the_slider_is_dragged(opened, width, height, theme):
    tab = opened(random_map(4), width=width, height=height, theme=theme)
    for size in (3, 8, 20, 50):
        drag_slider(tab, size)
        shown = boxes(tab)
        assert len(shown) == size and min(box["fontSize"] for box in shown) >= 11
        assert not any(overlap(*pair) for pair in combinations(shown, 2))


def test_the_canvas_shows_a_card_where_its_box_is(opened):
    tab = opened(fruit_map())
    pixel = tab.locator("canvas").evaluate(
        """(canvas, box) => {
            const { left, top } = canvas.getBoundingClientRect();
            return [...canvas.getContext("2d").getImageData(box.x - left + 4, box.y - top + 8, 1, 1).data];
        }""",
        boxes(tab)[0],
    )
    assert pixel == [0x1F, 0x6F, 0x8B, 255]


def test_topics_glide(opened):
    tab = opened(fruit_map(), 2)
    start = boxes(tab)[1]["x"]
    tab.clock.install()
    tab.clock.pause_at(tab.evaluate("Date.now() / 1000 + 60"))
    tab.get_by_role("slider").fill("3")
    places = []
    for wait in (50, 1000):
        tab.clock.run_for(wait)
        places.append(tab.locator(".viewer").evaluate("({ viewer }) => viewer.boxes()[1].x"))
    assert start < places[0] < places[1]


def test_clicking_a_topic_shows_its_papers_with_their_phrases(opened):
    tab = opened(fruit_map())
    panel = tab.locator(".panel")
    expect(panel).to_contain_text("The part of a plant that holds seeds.")
    topic(tab, "Citrus").click()
    expect(panel).to_contain_text("3 papers")
    tab.get_by_label("Order of the papers").select_option("citations")
    expect(panel.locator("mark")).to_have_text(["Citrus", "Lemon", "Citron", "Lemon"])
    expect(panel.locator('[data-paper="d"]')).to_contain_text("Retracted")
    assert panel.get_by_role("link").evaluate_all("links => links.map((link) => link.href)") == [
        "https://en.wikipedia.org/wiki/Category:Citrus",
        "https://doi.org/10.1000/b%282%29",
        "https://oa.example/c",
    ]
    tab.get_by_label("Order of the papers").select_option("date")
    assert paper_ids(tab) == ["c", "d", "b"]
    topic(tab, "cold storage").click()
    expect(panel).to_contain_text("not from Wikipedia")
    expect(panel.get_by_role("link")).to_have_count(0)


def test_the_papers_left_out_follow_the_slider(opened):
    tab = opened(fruit_map(), 2)
    expect(tab.locator(".coverage")).to_contain_text(
        "Covers 4 of 6 papers, 2 under a topic other than the first"
    )
    tab.get_by_role("button", name="2 only under the first").click()
    assert sorted(paper_ids(tab)) == ["a", "d"]
    tab.get_by_role("button", name="2 not covered").click()
    assert sorted(paper_ids(tab)) == ["e", "f"]
    drag_slider(tab, 5)
    assert paper_ids(tab) == ["f"]


def test_the_outline_works_by_keyboard(opened):
    tab = opened(fruit_map())

    def press(*keys):
        for key in keys:
            tab.keyboard.press(key)
        return tab.locator(":focus")

    expect(press("Tab", "Tab", "Tab", "Enter", "Tab", "Tab")).to_have_accessible_name(
        "Fruit; 4 papers: 1 own, 3 inherited"
    )
    expect(press("ArrowRight", "ArrowDown", "Enter")).to_have_attribute("aria-level", "3")
    expect(tab.get_by_role("treeitem", selected=True)).to_contain_text("Lemon")
    assert sorted(paper_ids(tab)) == ["b", "c"]
    expect(press("ArrowLeft", "ArrowLeft")).to_have_attribute("aria-expanded", "false")
    expect(press("ArrowDown")).to_have_accessible_name(
        "cold storage; 1 paper; phrase, not from Wikipedia; related"
    )
    expect(press("Home", "s")).to_contain_text("Soil")
    tab.get_by_role("button", name="Map").click()
    assert len(boxes(tab)) == 5


def test_hostile_text_stays_text(opened):
    tab = opened(hostile_map())
    for place in ("h1", ".panel h3", ".papers h4"):
        expect(tab.locator(place)).to_have_text(HOSTILE)
    tab.get_by_role("button", name="Outline").click()
    expect(tab.get_by_role("treeitem").first).to_contain_text(HOSTILE)
    assert tab.locator("img").count() == 0 and tab.evaluate("window.hacked") is None


def test_the_text_of_a_figure_stays_in_its_cards_and_apart(opened):
    tab = opened(random_map(5), 50, "svg")
    cards = tab.locator(".topic").evaluate_all(
        """cards => cards.map((card) => [...card.querySelectorAll("rect:first-child, text")]
            .map((part) => part.getBoundingClientRect().toJSON()))"""
    )
    assert len(cards) == 50
    assert not any(overlap(one[0], other[0]) for one, other in combinations(cards, 2))
    for card, *lines, count in cards:
        assert all(card["left"] < line["left"] and line["right"] < count["left"] for line in lines)
        assert count["right"] < card["right"]
