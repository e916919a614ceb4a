import pytest
from playwright.sync_api import expect

from tests.browser.annotating import label_by_keyboard, open_board, sequence, topic_cell
from tests.browser.map_handle import topic
from tests.browser.steps import button, settle, unfold, upload
from tests.labelling.zoo import ZOO, finish, halves, leading_titles, named
from topicscope.core.analysis.edit import Edit
from topicscope.core.library.collections import add_edit, save_collection
from topicscope.core.library.label_files import export_labels
from topicscope.core.library.labels import list_tasks
from topicscope.core.library.models import chosen_model


@pytest.fixture
def zoos():
    return [save_collection(named(ZOO, name)) for name in ("Zoo", "Park", "Farm")]


def note_box(tab):
    return tab.get_by_role("textbox", name="Note", exact=True)


def choose(tab, box, option):
    tab.get_by_role("combobox", name=box, exact=True).click()
    tab.get_by_role("option", name=option).click()
    settle(tab)


def test_labels_train_a_model_that_can_be_used_seen_again_and_deleted(tab, dashboard, example_map):
    early, late = halves(example_map)
    ids = [save_collection(early), save_collection(late)]
    first, second = leading_titles(early, 8), leading_titles(late, 8)
    open_board(tab, dashboard, "Tëster")
    label_by_keyboard(tab, [*first[:3], first[4], first[3], first[7]])
    tab.keyboard.press("Control+z")
    expect(sequence(tab)).to_have_text([*first[:3], first[4], first[3]])
    settle(tab)
    tab.keyboard.press("Alt+ArrowUp")
    expect(sequence(tab)).to_have_text(first[:5])
    expect(topic(tab, first[4])).to_be_visible()
    label_by_keyboard(tab, first[5:])
    tab.keyboard.press("Control+Enter")
    expect(tab.get_by_text("Tëster has finished 1 of 2.")).to_be_visible()
    settle(tab)

    tab.get_by_text("Suggestions", exact=True).click()
    expect(tab.locator("tr.suggested").first).to_be_visible()
    for title in second:
        topic_cell(tab, title).click()
    button(tab, "Finish").click()
    expect(tab.get_by_text("Tëster has finished 2 of 2.")).to_be_visible()
    stored = [task.label_by("Tëster") for task in list_tasks()]
    assert [(list(label.sequence), label.suggestions) for label in stored] == [(first, False), (second, True)]

    tab.get_by_role("link", name="Train").click()
    button(tab, "Train").click()
    expect(tab.get_by_text("On 2 collections held out")).to_be_visible()
    tab.reload()
    expect(tab.get_by_text("On 2 collections held out")).to_be_visible()
    button(tab, "Use it in Explore").click()
    expect(tab.get_by_text("Explore uses “Model 1”.")).to_be_visible()
    tab.get_by_role("link", name="Annotate").click()
    expect(tab.get_by_text("Tëster has finished 2 of 2.")).to_be_visible()
    assert "annotator" not in tab.url
    tab.goto(f"{dashboard.url}/?collection={ids[0]}")
    expect(tab.get_by_text("Grown by the model “Model 1”.")).to_be_visible()

    tab.get_by_role("link", name="Train").click()
    button(tab, "Delete").click()
    button(tab, "Delete for good").click()
    expect(tab.get_by_text("Explore uses “Shipped model”.")).to_be_visible()
    assert chosen_model() is None


def test_no_click_is_lost_to_a_network_cut_or_a_restart(tab, dashboard, relay, zoos):
    open_board(tab, relay, "A")
    with relay.cut():
        expect(tab.get_by_text("No connection")).to_be_visible()
        topic_cell(tab, "Animal").click()
        topic_cell(tab, "Owl").click()
        expect(tab.get_by_text("2 changes are not saved yet")).to_be_visible()
        expect(tab.get_by_label("Saving Owl")).to_be_visible()
        expect(sequence(tab)).to_have_count(0)
    expect(sequence(tab)).to_have_text(["Animal", "Owl"])

    with relay.cut():
        dashboard.restart()
    expect(tab.get_by_text("No connection")).to_have_count(0)
    topic_cell(tab, "Fish").click()
    expect(sequence(tab)).to_have_text(["Animal", "Owl", "Fish"])
    assert list_tasks()[0].label_by("A").sequence == ("Animal", "Owl", "Fish")


def test_a_second_tab_leaves_notes_and_other_collections_alone(tab, new_tab, dashboard, zoos):
    open_board(tab, dashboard, "A")
    other = new_tab(profile=tab.context)
    other.goto(f"{dashboard.url}/annotate")
    expect(note_box(other)).to_have_value("")
    settle(other)
    note_box(tab).fill("Back later")
    note_box(tab).press("Enter")
    settle(tab)

    for name in ("Park", "Farm"):
        choose(other, "Collection", name)
    topic_cell(other, "Owl").click()
    expect(sequence(other)).to_have_text(["Owl"])
    choose(other, "Collection", "Zoo")
    expect(note_box(other)).to_have_value("Back later")
    stored = [(task.is_frozen, [label.note for label in task.labels]) for task in list_tasks()]
    assert stored == [(True, ["Back later"]), (False, []), (True, [""])]
    other.go_back()
    expect(sequence(other)).to_have_text(["Owl"])


def test_the_board_follows_a_merge_and_stays_readable_in_a_narrow_window(tab, dashboard, zoos):
    tab.set_viewport_size({"width": 900, "height": 800})
    open_board(tab, dashboard, "A")
    add_edit(zoos[0], Edit("merge", "Owl", "Fish"))
    for title in ("Cod", "Night"):
        topic_cell(tab, title).click()
        expect(sequence(tab).last).to_have_text(title)
    expect(topic_cell(tab, "Owl")).to_have_count(0)
    assert list_tasks()[0].label_by("A").sequence == ("Cod", "Night")
    assert topic_cell(tab, "Cod").bounding_box()["width"] > 200


def test_others_labels_show_after_finishing_and_ones_own_can_be_reopened(tab, dashboard):
    finish(save_collection(ZOO), "Other", ["Animal", "Fish"])
    theirs = tab.get_by_text("Animal → Fish")
    open_board(tab, dashboard, "A")
    unfold(tab, "Progress and agreement")
    tab.reload()
    expect(tab.get_by_text("Agreement shows once")).to_be_visible()
    label_by_keyboard(tab, ["Animal", "Owl"])
    for _ in range(6):
        tab.get_by_label("Make the sequence shorter").click()
    expect(tab.get_by_text("2 of 2 topics")).to_be_visible()
    expect(theirs).to_have_count(0)
    button(tab, "Finish").click()
    expect(tab.get_by_text("share 50% of their topics")).to_be_visible()
    expect(theirs).to_be_attached()
    button(tab, "Reopen").click()
    expect(tab.get_by_text("2 of 2 topics")).to_be_visible()
    assert list_tasks()[0].label_by("A").independent == ("Animal", "Owl")


def test_an_import_is_reported_and_its_note_is_kept(tab, dashboard, tmp_path, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("TOPICSCOPE_HOME", str(tmp_path / "elsewhere"))
        finish(save_collection(ZOO), "A", ["Animal", "Owl"], note="Hard")
        packed = export_labels(list_tasks())
    save_collection(ZOO)
    open_board(tab, dashboard, "A")
    button(tab, "Files").click()
    settle(tab)
    with tab.expect_response(lambda response: response.request.method == "PUT"):
        upload(tab, "labels.zip", packed)
    settle(tab)
    button(tab, "Import").click()
    expect(tab.get_by_text("Imported 1 label. Already in the library: 1 graph.")).to_be_visible()
    expect(note_box(tab)).to_have_value("Hard")
    button(tab, "Reopen").click()
    expect(tab.get_by_text("2 of 2 topics")).to_be_visible()
    assert [label.note for label in list_tasks()[0].labels] == ["Hard"]
