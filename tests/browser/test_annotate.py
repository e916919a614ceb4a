from dataclasses import replace

from playwright.sync_api import expect

from tests.analysis.small_map import summary_names
from tests.browser.map_handle import topic
from tests.browser.steps import button, label_by_keyboard, settle
from topicscope.core.analysis.revise import View, revise
from topicscope.core.library.collections import save_collection
from topicscope.core.library.labels import list_tasks


def halves(example_map):
    for name, years in (("Early", (2012, 2020)), ("Late", (2021, 2026))):
        half = revise(example_map, view=View(years=years))
        yield replace(half, provenance=replace(half.provenance, name=name))


def sequence(tab):
    return tab.get_by_label("Your sequence").locator("li span")


def test_labels_survive_a_restart_and_train_the_model_that_explore_uses(tab, dashboard, example_map):
    early, late = halves(example_map)
    ids = [save_collection(early), save_collection(late)]
    first, second = summary_names(early)[:8], summary_names(late)[:8]
    tab.goto(f"{dashboard.url}/annotate")
    tab.get_by_label("Your name").fill("Tester")
    tab.get_by_label("Your name").press("Enter")

    label_by_keyboard(tab, [*first[:3], first[4], first[3], first[7]])
    expect(sequence(tab)).to_have_count(6)
    tab.keyboard.press("Control+z")
    expect(sequence(tab)).to_have_count(5)
    tab.keyboard.press("Alt+ArrowUp")
    expect(sequence(tab)).to_have_text(first[:5])
    expect(topic(tab, first[4])).to_be_visible()
    tab.get_by_role("textbox", name="Note").fill("Back later")
    tab.get_by_role("textbox", name="Note").press("Enter")
    settle(tab)

    dashboard.restart()
    tab.goto(tab.url)
    expect(sequence(tab)).to_have_text(first[:5])
    expect(tab.get_by_role("textbox", name="Note")).to_have_value("Back later")
    label_by_keyboard(tab, first[5:])
    tab.keyboard.press("Control+Enter")
    expect(tab.get_by_text("Tester has finished 1 of 2.")).to_be_visible()
    expect(sequence(tab)).to_have_count(0)

    tab.get_by_text("Suggestions", exact=True).click()
    expect(tab.locator("tr.suggested").first).to_be_visible()
    for title in second:
        tab.locator("#topics td:first-child").get_by_text(title, exact=True).click()
    button(tab, "Finish").click()
    expect(tab.get_by_text("Tester has finished 2 of 2.")).to_be_visible()
    stored = [task.label_by("Tester") for task in list_tasks()]
    assert [(list(label.sequence), label.suggestions) for label in stored] == [(first, False), (second, True)]

    tab.get_by_role("link", name="Train").click()
    button(tab, "Train").click()
    button(tab, "Use it in Explore").click()
    settle(tab)
    expect(tab.get_by_role("radio", name="Model 1")).to_be_checked()
    tab.goto(f"{dashboard.url}/?collection={ids[0]}")
    expect(tab.get_by_text("Grown by the model “Model 1”.")).to_be_visible()

    tab.get_by_role("link", name="Train").click()
    tab.get_by_test_id("stRadio").get_by_text("Shipped model").click()
    settle(tab)
    tab.get_by_role("link", name="Explore").click()
    expect(topic(tab, first[0])).to_be_visible()
    expect(tab.get_by_text("Grown by the model")).to_have_count(0)


def test_a_team_signs_in_and_sees_others_labels_only_after_finishing(
    new_tab, start_dashboard, example_map, monkeypatch
):
    monkeypatch.setenv("TOPICSCOPE_TEAM_PASSWORD", "a long pässword")
    dashboard, names = start_dashboard(), summary_names(example_map)
    save_collection(example_map)

    def sign_in(path, password):
        tab = new_tab()
        tab.goto(f"{dashboard.url}/{path}")
        tab.get_by_label("Team password").fill(password)
        button(tab, "Sign in").click()
        return tab

    refused = sign_in("library", "a guess")
    expect(refused.get_by_text("That is not the password.")).to_be_visible()
    expect(refused.get_by_text(example_map.provenance.name)).to_have_count(0)
    settings = sign_in("settings", "a long pässword")
    expect(settings.get_by_text("Settings are hidden")).to_be_visible()

    one, other = (sign_in(f"annotate?annotator={name}", "a long pässword") for name in ("One", "Other"))
    label_by_keyboard(one, names[:8])
    one.keyboard.press("Control+Enter")
    expect(one.get_by_text("Finished and saved.")).to_be_visible()
    label_by_keyboard(other, names[:4] + names[8:12])
    expect(sequence(other)).to_have_count(8)
    other.get_by_text("Progress and agreement").click()
    expect(other.get_by_text("Agreement shows once")).to_be_visible()
    expect(other.get_by_text(" → ".join(names[:8]))).to_have_count(0)
    button(other, "Finish").click()
    expect(other.get_by_text("share 50% of their topics")).to_be_visible()
    expect(other.get_by_text(" → ".join(names[:8]))).to_be_attached()
