from playwright.sync_api import expect

from tests.browser.map_handle import paper_ids, topic
from tests.browser.steps import (
    act_on_topic,
    button,
    choose_action,
    open_map,
    settle,
    summary_topics,
    unfold,
    upload,
)
from topicscope.core.analysis.find import find_papers
from topicscope.core.library.collections import list_edits, save_collection
from topicscope.core.library.opening import open_collection

CODEBOOK = """name,parent,query
Methods,,
Networks,Methods,network
<b>Trees</b>,Methods,tree OR forest
Data,,
Images,Data,image
Poems,Data,sonnet
"""


def pick(tab, label, name):
    settle(tab)
    tab.get_by_role("combobox", name=label).fill(name)
    tab.get_by_role("option", name=name, exact=True).click()
    settle(tab)


def test_find_pages_through_its_hits_and_makes_a_topic_of_them(tab, dashboard, example_map):
    id, hits = (
        save_collection(example_map),
        [example_map.papers[row] for row in find_papers(example_map, "image")],
    )
    open_map(tab, dashboard, id)
    button(tab, "Find").click()
    tab.get_by_label("A topic, or words from a paper").fill("image")
    expect(button(tab, hits[0].title[:30])).to_be_visible()
    settle(tab)
    tab.get_by_role("button", name="Next page").last.click()
    expect(button(tab, hits[6].title[:30])).to_be_visible()
    button(tab, "Make a topic…").click()
    button(tab, "Make the topic").click()
    expect(tab.locator(".panel h3")).to_have_text("Image")
    assert set(paper_ids(tab)) <= {paper.id for paper in hits}

    settle(tab)
    choose_action(tab, "Doubtful papers")
    expect(button(tab, "Done")).to_be_visible()
    settle(tab)
    tab.get_by_text("Accept", exact=True).first.click()
    settle(tab)
    button(tab, "Done").click()
    expect(tab.locator(".panel").get_by_text(f"{len(hits) + 1} papers").first).to_be_visible()


def test_a_codebook_is_imported_and_crossed(tab, dashboard, example_map):
    open_map(tab, dashboard, save_collection(example_map), size=2)
    button(tab, "Edits").click()
    button(tab, "Import a codebook").click()
    settle(tab)
    upload(tab, "mine.csv", CODEBOOK.encode())
    expect(tab.get_by_text("No paper matches Poems")).to_be_visible()
    button(tab, "Import 6 topics").click()
    expect(topic(tab, "Poems")).to_be_visible()

    unfold(tab, "Overlap")
    expect(tab.get_by_role("rowheader", name="<b>Trees</b>")).to_be_visible()
    both = find_papers(example_map, "network AND image")
    cell = tab.locator('[data-row="0"][data-column="0"]')
    expect(cell).to_have_text(str(len(both)))
    cell.click()
    button(tab, "List them beside the map").click()
    expect(tab.locator(".panel h3")).to_have_text("Networks and Images")
    assert set(paper_ids(tab)) == {example_map.papers[row].id for row in both}


def test_a_topic_is_moved_and_its_papers_are_excluded_under_a_filter(tab, dashboard, example_map):
    id, topics, sequence = (
        save_collection(example_map),
        summary_topics(example_map),
        example_map.summary.sequence,
    )
    moved = topics[1]
    parent = next(
        one
        for one, at in zip(topics[2:], sequence[2:], strict=True)
        if not example_map.graph.reach[sequence[1], at]
    )
    open_map(tab, dashboard, id)
    act_on_topic(tab, moved.title, "Move under")
    pick(tab, "Move under", parent.name)
    tab.get_by_role("button", name="Move", exact=True).click()
    expect(tab.get_by_text("Edits (1)").first).to_be_visible()

    years = [example_map.papers[row].year for row in example_map.graph.papers_of(sequence[1])]
    open_map(tab, dashboard, id, years=f"{max(years)}-{max(years)}", topic=moved.title)
    choose_action(tab, "Exclude its papers")
    expect(button(tab, f"Exclude the {years.count(max(years))} shown")).to_be_visible()
    button(tab, f"Exclude all {len(years)}").click()
    expect(tab.get_by_text("Edits (2)").first).to_be_visible()
    assert [(edit.action, edit.to) for edit in list_edits(id).values()] == [
        ("move", parent.title),
        ("exclude", ""),
    ]
    assert len(open_collection(id).papers) == 60 - len(years)
