"""The viewer without Streamlit: in an exported page, and with the test as its host."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.map_handle import boxes, drag_slider, paper_ids, topic
from tests.render.maps import HOSTILE, fruit_map, hostile_map, random_map, themed_map
from topicscope.core.analysis.marks import NO_MARKS
from topicscope.core.render.export import export
from topicscope.core.render.page import viewer_script, viewer_style
from topicscope.core.render.viewer_data import ViewerData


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


@pytest.fixture
def hosted(tab):
    """Mounts the viewer with a host that answers requests, saves nothing, and keeps the messages in `sent`."""

    def mount(topic_map):
        data = ViewerData(topic_map)
        tab.expose_function("answer", lambda request: json.dumps(data.answer(request)))
        colours = "--st-background-color: #fff; --st-text-color: #000; --st-link-color: #00f"
        tab.set_content(f'<style>{viewer_style()}</style><main style="{colours}"></main>')
        tab.add_script_tag(content=viewer_script())
        tab.evaluate(
            """(given) => {
                const [scene, notes] = JSON.parse(given);
                const sent = (window.sent = []);
                const extras = { notes, unsaved: sent, topicActions: [["pin", "Pin"], ["rename", "Rename…"]] };
                const send = async (message) => {
                    if (message.type !== "request") return sent.push(message);
                    window.show({ answer: JSON.parse(await answer(message)) });
                };
                const viewer = new TopicScopeViewer(document.querySelector("main"), { send });
                window.show = (more, shown = viewer.scene) => viewer.update(shown, {}, { ...extras, ...more });
                window.regrow = () => show({}, JSON.parse(given)[0]);
                viewer.update(scene, { size: 12 }, extras);
            }""",
            json.dumps([data.scene(), data.notes(NO_MARKS)]),
        )
        return tab

    return mount


def paper(tab, id):
    return tab.locator(f'[data-paper="{id}"]')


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


def test_a_topic_says_what_to_read_first_what_it_says_and_why_each_paper_is_there(opened):
    tab = opened(themed_map())
    topic(tab, "Bees").click()
    reasons = ["Review, most typical", "Most cited", "Newest", "Typical", "Typical"]
    expect(tab.locator(".advice:visible")).to_have_text(reasons)
    expect(tab.locator(".profile")).to_contain_text("2003–2025")
    expect(paper(tab, "hive")).to_contain_text("Shares with this topic: ")
    expect(paper(tab, "hive").locator(".like")).to_have_count(2)
    tab.get_by_text("What its papers say").click()
    tab.locator("blockquote", has_text="We study how Bees").get_by_role("button").click()
    first, *similar = paper_ids(tab)
    assert first == "dance" and "hive" in similar and "clay" not in similar
    tab.get_by_role("button", name="Back").click()
    expect(tab.locator(".panel h3")).to_have_text("Bees")
    expect(tab.get_by_role("button", name="Star")).to_have_count(0)


def test_stars_and_read_marks_are_sent_at_once_and_filter_the_list(hosted):
    tab = hosted(themed_map())
    topic(tab, "Bees").click()
    paper(tab, "new").get_by_role("button", name="Star").click()
    paper(tab, "cited").get_by_role("button", name="Read", exact=True).click()
    assert [(message["paper"], message["changes"]) for message in tab.evaluate("sent.slice(1)")] == [
        ("new", {"starred": True}),
        ("cited", {"read": True}),
    ]
    expect(tab.locator(".list-head")).to_contain_text("6 papers · 1 read")
    tab.get_by_label("Which papers").select_option("unread")
    assert len(paper_ids(tab)) == 5 and "cited" not in paper_ids(tab)
    tab.get_by_label("Which papers").select_option("starred")
    tab.evaluate("regrow()")
    assert paper_ids(tab) == ["new"]


def test_a_note_is_saved_as_it_is_typed_and_survives_a_new_map(hosted):
    tab = hosted(themed_map())
    paper(tab, "dance").get_by_role("button", name="Note").click()
    tab.keyboard.type("Check ")
    tab.evaluate("regrow()")
    tab.keyboard.type("this")
    tab.wait_for_function("sent.at(-1)?.changes.note === 'Check this'")
    tab.locator(".actions").get_by_role("button", name="Note").click()
    tab.keyboard.type("Broad")
    topic(tab, "Soil").click()
    tab.wait_for_function(
        "sent.some(({ topic, changes }) => topic === 'Farming' && changes.note === 'Broad')"
    )
    expect(tab.get_by_label("Your note on this topic")).to_be_hidden()
    topic(tab, "Bees").click()
    expect(paper(tab, "dance").get_by_role("textbox")).to_have_value("Check this")


def test_the_lists_and_papers_of_a_large_map_are_requested_as_needed(hosted):
    topic_map = random_map(3, topic_count=12, paper_count=900)
    tab = hosted(topic_map)
    topic(tab, topic_map.graph.topics[11].title).click()
    tab.get_by_label("Order of the papers").select_option("citations")
    tab.get_by_role("button", name="Show more").click()
    expect(tab.locator("[data-paper]")).to_have_count(30)
    assert paper_ids(tab) == [f"p{paper}" for paper in topic_map.graph.papers_of(11)[::-1][:30]]
    tab.evaluate("show({ listing: { key: 'find', heading: 'Found', papers: [] } })")
    expect(tab.locator(".panel h3")).to_have_text("Found")


def test_only_an_action_that_opens_a_dialog_leaves_full_screen(hosted):
    tab = hosted(fruit_map())
    tab.get_by_role("button", name="Full screen").click()
    tab.wait_for_function("document.fullscreenElement")
    tab.get_by_role("button", name="Pin").click()
    assert tab.evaluate("Boolean(document.fullscreenElement)")
    tab.get_by_role("button", name="Rename…").click()
    tab.wait_for_function("!document.fullscreenElement")
    assert [message["action"] for message in tab.evaluate("sent")] == ["pin", "rename"]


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
