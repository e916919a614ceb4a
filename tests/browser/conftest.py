import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.network_cut import Relay
from tests.browser.runs import Runs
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


@pytest.fixture(scope="session")
def shared_profile(browser):
    """One browser profile for most tests, so that Streamlit's scripts are fetched and compiled once."""
    return browser.new_context()


@pytest.fixture
def new_tab(browser):
    """Opens tabs, and fails the test if one throws an error or asks another host for anything.

    Each tab has a profile of its own, as another person's would, unless one is given.
    """
    to_close, faults = [], []

    def check(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"request to {request.url}")

    def open_tab(width=1366, height=768, theme="light", profile=None):
        tab = (profile or browser.new_context()).new_page()
        to_close.append(tab if profile else tab.context)
        tab.set_viewport_size({"width": width, "height": height})
        tab.emulate_media(color_scheme=theme)
        tab.set_default_timeout(PATIENCE_MS)
        tab.on("request", check)
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.runs = Runs(tab)
        return tab

    yield open_tab
    for opened in to_close:
        opened.close()
    assert not faults


@pytest.fixture
def tab(new_tab, shared_profile):
    shared_profile.clear_cookies()
    tab = new_tab(profile=shared_profile)
    yield tab
    if tab.url.startswith("http://127.0.0.1"):
        tab.evaluate("localStorage.clear()")


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    with Dashboard(tmp_path_factory.mktemp("dashboard") / "server.log") as server:
        yield server


@pytest.fixture
def dashboard(shared_server):
    """The server that tests share, with this test's environment. It fails the test if it logs a traceback.

    A test that changes the environment later calls `dashboard.take_environment()`.
    """
    if shared_server.process.poll() is not None:
        shared_server.start()
    shared_server.take_environment()
    earlier = len(shared_server.output())
    yield shared_server
    assert "Traceback" not in shared_server.output()[earlier:]


@pytest.fixture
def relay(dashboard):
    relay = Relay(dashboard.port)
    yield relay
    relay.close()
