import re
from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.annotating import open_board
from tests.browser.map_handle import topic
from tests.browser.steps import button, open_map, settle, upload
from tests.labelling.zoo import ZOO, leading_titles, named
from topicscope.core.analysis.edit import Edit
from topicscope.core.example import example_papers, example_provider
from topicscope.core.library.collections import list_collections, save_collection
from topicscope.core.papers.provenance import Provenance
from topicscope.core.pipeline import build_map

MARKUP = '=<img src=x onerror="throw 1"> **b** $x$ :red[r] :smile: [a](b) www.example.org ![i](http://example.org/i)'


def test_collections_are_renamed_exported_deleted_and_imported(tab, dashboard, example_map):
    save_collection(example_map)
    tab.goto(f"{dashboard.url}/library")
    button(tab, "Rename").click()
    tab.get_by_label("Name", exact=True).fill("Für Ana")
    tab.get_by_label("Name", exact=True).press("Enter")
    expect(tab.get_by_role("heading", name="Für Ana")).to_be_visible()
    settle(tab)
    with tab.expect_download() as download:
        button(tab, "Export").click()
    button(tab, "Delete").click()
    button(tab, "Delete for good").click()
    expect(tab.get_by_text("Every search and upload is saved here.")).to_be_visible()

    button(tab, "Import").click()
    upload(tab, "sent.topicscope", download.value.path().read_bytes())
    expect(tab.get_by_text("Imported “Für Ana”.")).to_be_visible()
    settle(tab)
    button(tab, "Open").click()
    expect(topic(tab, leading_titles(example_map, 1)[0])).to_be_visible()
    assert [entry.name for entry in list_collections()] == ["Für Ana"]


def test_counts_leave_out_excluded_papers_and_the_compared_pair_is_in_the_address(tab, dashboard):
    save_collection(named(ZOO, "Zoo"), [Edit("exclude", papers=("p0",))])
    for name in ("Park", "Farm"):
        save_collection(named(ZOO, name))
    tab.goto(f"{dashboard.url}/library")
    expect(tab.get_by_text("3 papers, 1 more excluded")).to_be_visible()
    tab.get_by_role("link", name="Compare").click()
    second = tab.get_by_role("combobox", name="B", exact=True)
    second.click()
    tab.get_by_role("option", name="Zoo · 3 papers").click()
    settle(tab)
    save_collection(named(ZOO, "Newest"))
    tab.reload()
    expect(tab.get_by_role("combobox", name="A", exact=True)).to_have_value(re.compile("Farm"))
    expect(second).to_have_value(re.compile("Zoo"))
    settle(tab)
    with tab.expect_download() as download:
        button(tab, "Download CSV").click()
    assert '"Owl",50.0,33.3,2,1,"","Owl"' in download.value.path().read_text("utf-8")


def test_the_librarys_page_is_in_the_address(tab, dashboard):
    for number in range(21):
        save_collection(named(ZOO, f"Zoo {number}"))
    oldest = tab.get_by_role("heading", name="Zoo 0")
    tab.goto(f"{dashboard.url}/library")
    tab.get_by_test_id("stPagination").get_by_text("2").click()
    expect(oldest).to_be_visible()
    settle(tab)
    tab.go_back()
    expect(oldest).to_have_count(0)
    tab.go_forward()
    expect(oldest).to_be_visible()


def test_markup_in_names_and_papers_stays_text_on_every_page(tab, dashboard):
    papers = [
        replace(paper, title=f"{MARKUP} {paper.title}", abstract=f"{MARKUP} {paper.abstract}")
        for paper in example_papers()
    ]
    origin = Provenance(MARKUP, source=MARKUP, report=(MARKUP,), notes=(MARKUP,))
    topic_map = build_map(papers, example_provider(), "machine learning", origin=origin)
    ids = [save_collection(topic_map) for _ in range(2)]

    def check():
        settle(tab)
        expect(tab.get_by_text("**b** $x$").locator("visible=true").first).to_be_visible()
        expect(
            tab.locator('img[src="x"], img[src*="example.org"], .katex, a[href*="example.org"]')
        ).to_have_count(0)
        expect(tab.get_by_text("😄")).to_have_count(0)

    open_map(tab, dashboard, ids[0])
    button(tab, "Find").click()
    tab.get_by_label("A topic, or words from a paper").fill("onerror")
    expect(button(tab, "onerror")).to_be_visible()
    check()
    button(tab, "onerror").click()
    expect(tab.get_by_text("Its topics", exact=True)).to_be_visible()
    check()
    for page in ("", "library", "missing_topics"):
        tab.goto(f"{dashboard.url}/{page}")
        check()
    open_board(tab, dashboard, "**b** $x$")
    check()
