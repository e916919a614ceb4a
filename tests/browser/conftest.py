import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import CHROMIUM_FLAGS, Dashboard, chromium

PATIENCE_MS = int(os.environ.get("TOPICSCOPE_TEST_PATIENCE_MS", 60_000))
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    program = chromium()
    if not program:
        pytest.skip("no Chromium on the path: set TOPICSCOPE_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def new_tab(browser):
    """Opens tabs, and fails the test if one throws an error or asks another host for anything."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_tab(width=1366, height=768, theme="light"):
        context = browser.new_context(viewport={"width": width, "height": height}, color_scheme=theme)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), refuse)
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(str(error)))
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def start_dashboard(tmp_path, browser):
    """Starts a server with the test's environment, and fails the test if it logs a traceback."""
    servers = []

    def start(script=None):
        servers.append(Dashboard(tmp_path / f"server{len(servers)}.log", script))
        servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
    for server in servers:
        assert "Traceback" not in server.output()


@pytest.fixture
def dashboard(start_dashboard):
    return start_dashboard()
