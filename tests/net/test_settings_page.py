import pytest
from streamlit.testing.v1 import AppTest

from tests.conftest import ROOT
from topicscope.core.net.cache import recall, remember
from topicscope.core.settings import load_settings


@pytest.fixture
def page():
    return (
        AppTest.from_file(str(ROOT / "dashboard.py"), default_timeout=60)
        .switch_page("pages/settings.py")
        .run()
    )


def click(page, label, position=0):
    [button for button in page.button if button.label == label][position].click().run()
    assert not page.exception
    return " ".join(element.proto.body for element in page.get("html"))


def test_the_contact_and_key_are_saved_and_the_key_can_be_removed(page):
    page.text_input[1].set_value("me@example.org")
    page.text_input[2].set_value("s3cret")
    click(page, "Save", 1)
    assert (load_settings().contact, load_settings().openalex_key) == ("me@example.org", "s3cret")
    click(page, "Remove the key")
    click(page, "Save", 1)
    assert (load_settings().contact, load_settings().openalex_key) == ("me@example.org", "")


def test_a_folder_without_an_index_is_refused_and_other_choices_take_effect(page, tmp_path):
    page.radio[0].set_value("index")
    page.text_input[0].set_value(str(tmp_path))
    shown = click(page, "Save")
    assert "ts-error" in shown and "In use: live Wikipedia" in shown
    page.radio[0].set_value("none")
    assert "In use: no Wikipedia" in click(page, "Save")


def test_the_cache_can_be_cleared(page):
    remember("shelf", {"a": 1}, 60)
    click(page, "Clear the cache")
    assert not recall("shelf", ["a"])
