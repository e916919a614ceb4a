"""The dashboard's share of `benchmarks.speed`: a user's visit, in Chromium."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.processes import memory_samples
from tests.browser.server import CHROMIUM_FLAGS, Dashboard, chromium

_PAINTED = """const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
              const pause = (ms) => new Promise((done) => setTimeout(done, ms));"""
# A browser hands over a drag at the start of a frame, so each move is timed from there to after the paint.
_DRAG = f"""async (slider) => {{ {_PAINTED}
    const times = [];
    for (let size = 9; size <= Number(slider.max); size++) {{
        await pause(30);
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        slider.value = size;
        slider.dispatchEvent(new Event("input", {{ bubbles: true }}));
        await new Promise((done) => setTimeout(done));
        times.push(performance.now() - start);
    }}
    return times;
}}"""
_CLICK_TOPIC = f"""async (topic) => {{ {_PAINTED}
    const panel = topic.getRootNode().querySelector(".panel"), start = performance.now();
    topic.click();
    do await painted();
    while (panel.querySelector("h3").textContent !== topic.dataset.topic || !panel.querySelector("[data-paper]"));
    return performance.now() - start;
}}"""
_CLICK_ROW = f"""async (row) => {{ {_PAINTED}
    const root = row.getRootNode(), count = () => root.querySelectorAll("ol li span").length;
    const before = count(), start = performance.now();
    row.click();
    await painted();
    const shown = performance.now() - start;
    while (count() === before) await painted();
    return [shown, performance.now() - start];
}}"""


def visit(file: Path, log: Path) -> tuple[dict[str, float], float]:
    """The seconds that each step took, and the server's peak megabytes."""
    with (
        Dashboard(log) as server,
        memory_samples(server.process.pid) as samples,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_FLAGS)
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        tab.set_default_timeout(600_000)
        tab.goto(server.url)
        tab.get_by_role("button", name="Open the example").click()  # loads the code
        tab.get_by_role("button", name="Upload papers").click()
        seconds = _explore(tab, file) | _other_pages(tab)
    return seconds, max(samples)


def _explore(tab: Page, file: Path) -> dict[str, float]:
    def until(action: Callable[[], object], shown: str) -> float:
        return _seconds_until(tab, action, shown)

    uploader, map_button = tab.locator("input[type=file]"), ".st-key-map_upload button:enabled"
    seconds = {
        "Upload and read": until(lambda: uploader.set_input_files(file), map_button),
        "Map, save and show": until(tab.locator(map_button).first.click, "[data-paper]"),
        "Reload the page": until(tab.reload, "[data-paper]"),
    }
    clicks = []
    for topic in tab.locator("[data-topic]:visible").all()[1:]:
        tab.wait_for_timeout(700)
        clicks.append(topic.evaluate(_CLICK_TOPIC))
    tab.wait_for_timeout(1000)
    tab.get_by_label("More actions for this topic").first.click()
    seconds["Hide a topic"] = until(tab.locator('.panel button:text-is("Hide")').click, 'text="Edits (1)"')
    tab.wait_for_timeout(1000)
    moves = sorted(tab.get_by_role("slider", name="Number of topics").evaluate(_DRAG))
    return seconds | {
        "Topic click to papers, slowest": max(clicks) / 1000,
        "Slider to paint, median": median(moves) / 1000,
        "Slider to paint, 95th percentile": moves[int(0.95 * len(moves))] / 1000,
    }


def _other_pages(tab: Page) -> dict[str, float]:
    link = tab.get_by_role("link", name="Missing topics")
    seconds = {"Open Missing topics": _seconds_until(tab, link.click, ".st-key-missing_list")}
    tab.get_by_role("link", name="Annotate").click()
    tab.get_by_label("Your name").fill("Benchmark")
    tab.get_by_label("Your name").press("Enter")
    clicks = []
    for _ in range(8):
        row = tab.locator("#topics tbody tr:not(.chosen)").first
        row.wait_for()
        tab.wait_for_timeout(700)
        clicks.append(row.evaluate(_CLICK_ROW))
    shown, saved = zip(*clicks, strict=True)
    return seconds | {
        "Annotate click shown, slowest": max(shown) / 1000,
        "Annotate click saved, median": median(saved) / 1000,
        "Annotate click saved, slowest": max(saved) / 1000,
    }


def _seconds_until(tab: Page, action: Callable[[], object], selector: str) -> float:
    start = time.perf_counter()
    action()
    while not tab.locator(selector).count():  # Playwright's own waiting backs off to half a second
        if time.perf_counter() > start + 600:
            raise TimeoutError(selector)
        tab.wait_for_timeout(20)
    return time.perf_counter() - start
