import os

import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.files import home
from topicscope.core.settings import how_to_set, load_settings, save_settings
from topicscope.core.wikipedia.choice import choose_provider, default_choice
from topicscope.core.wikipedia.index_files import MANIFEST


def test_the_settings_of_the_first_release_are_read():
    home().mkdir()
    stored = '{"version": 1, "contact": "no thanks", "contact_asked": true, "wikipedia": "live"}'
    (home() / "settings.json").write_text(stored, "utf-8")
    assert (load_settings().wikipedia, load_settings().valid_contact) == ("live", "")


def test_the_environment_wins_and_is_not_written_down(monkeypatch):
    save_settings(contact=" me@example.org ", openalex_key="stored")
    monkeypatch.setenv("OPENALEX_API_KEY", "secret")
    save_settings(wikipedia="none")
    settings = load_settings()
    assert (settings.contact, settings.openalex_key) == ("me@example.org", "secret")
    assert "secret" not in (home() / "settings.json").read_text("utf-8") + repr(settings)
    assert os.name == "nt" or (home() / "settings.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ('{"version": 99}', "newer"),
        ("{", "cannot be read"),
        ('{"version": 1, "contact": 3}', "cannot be read"),
    ],
)
def test_settings_that_cannot_be_read_are_refused_and_kept(stored, message):
    home().mkdir()
    (home() / "settings.json").write_text(stored, "utf-8")
    with pytest.raises(TopicScopeError, match=message):
        save_settings(contact="me@example.org")
    assert (home() / "settings.json").read_text("utf-8") == stored


def test_the_default_is_the_index_if_there_is_one_and_otherwise_live():
    assert default_choice() == "live"
    (home() / "index").mkdir(parents=True)
    assert default_choice() == "live"
    (home() / "index" / MANIFEST).touch()
    assert default_choice() == str(home() / "index")
    save_settings(wikipedia="none")
    assert choose_provider(None) is None


def test_live_wikipedia_is_never_given_unless_it_is_named():
    for setting in ("auto", "live"):
        save_settings(wikipedia=setting)
        with pytest.raises(TopicScopeError, match="--wikipedia live"):
            choose_provider()
    assert choose_provider("live").name == "live Wikipedia"


def test_a_chosen_index_that_has_gone_does_not_send_the_user_online(tmp_path):
    save_settings(index_folder=str(tmp_path / "unplugged"))
    assert default_choice() == str(tmp_path / "unplugged")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (" <zoë.o'neil@lab.example.org> ", "zoë.o'neil@lab.example.org"),
        ("https://example.org/~me?x=1", "https://example.org/~me?x=1"),
        ("www.example.org", "https://www.example.org"),
    ],
)
def test_an_address_is_a_contact(typed, sent):
    save_settings(contact=typed)
    assert load_settings().valid_contact == sent


@pytest.mark.parametrize(
    "typed", ["no", "ana.silva", "me@home", "Ana, me@example.org", "https://", "a@b.org\nX: 1"]
)
def test_anything_else_is_neither_saved_nor_sent(typed, monkeypatch):
    with pytest.raises(TopicScopeError, match="not an e-mail or web address"):
        save_settings(contact=typed)
    monkeypatch.setenv("TOPICSCOPE_CONTACT", typed)
    assert not load_settings().valid_contact


def test_advice_does_not_send_a_team_to_a_page_that_it_lacks(monkeypatch):
    assert "Settings" in how_to_set("contact")
    monkeypatch.setenv("TOPICSCOPE_TEAM_PASSWORD", "secret")
    assert how_to_set("contact") == "Whoever runs this server can set it as TOPICSCOPE_CONTACT."
