import sys

import pytest
from streamlit.testing.v1 import AppTest

from tests.conftest import ROOT
from topicscope.core.net.cache import recall, remember
from topicscope.core.settings import load_settings


@pytest.fixture
def page(monkeypatch):
    # Streamlit makes the page the main module, which the worker processes of later tests would run again.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    return (
        AppTest.from_file(str(ROOT / "dashboard.py"), default_timeout=60)
        .switch_page("pages/settings.py")
        .run()
    )


def click(page, label):
    (button,) = (button for button in page.button if button.label == label)
    button.click().run()
    assert not page.exception
    return " ".join(element.proto.body for element in page.get("html"))


def test_the_contact_and_key_are_saved_and_the_key_can_be_removed(page):
    page.text_input[1].set_value("me@example.org")
    page.text_input[2].set_value("s3cret")
    page.radio[0].set_value("none")
    click(page, "Save")
    assert load_settings().wikipedia == "none"
    assert (load_settings().contact, load_settings().openalex_key) == ("me@example.org", "s3cret")
    page.checkbox[0].check()
    click(page, "Save")
    assert (load_settings().contact, load_settings().openalex_key) == ("me@example.org", "")


@pytest.mark.parametrize("folder", [str(ROOT / "docs"), "~no-such-user/index", "a\0b", "x" * 300])
def test_a_folder_without_an_index_is_refused_and_other_choices_take_effect(page, folder):
    page.radio[0].set_value("index")
    page.text_input[0].set_value(folder)
    shown = click(page, "Save")
    assert "ts-error" in shown and "In use: live Wikipedia" in shown
    page.radio[0].set_value("none")
    assert "In use: no Wikipedia" in click(page, "Save")


def test_the_cache_can_be_cleared(page):
    remember("service", {"a": 1}, 60)
    click(page, "Clear the cache")
    assert not recall("service", ["a"])
