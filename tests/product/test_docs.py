"""The manual's code and notebook run, and its links lead somewhere."""

import re
from inspect import isfunction

import nbformat
import pytest
from nbclient import NotebookClient

import topicscope
from tests.conftest import ROOT
from tests.papers.samples import table
from topicscope.core.example import example_papers

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if python_blocks(page)], ids=lambda page: page.name)
def test_the_python_on_each_page_runs(page, tmp_path, monkeypatch):
    rows = [(paper.title, paper.abstract, paper.year) for paper in example_papers()]
    (tmp_path / "scopus.csv").write_text(table(("Title", "Abstract", "Year"), *rows), "utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(python_blocks(page)), {})


def test_every_public_name_is_documented():
    page = (ROOT / "docs/python-api.md").read_text("utf-8")
    methods = [name for name, value in vars(topicscope.TopicMap).items() if isfunction(value)]
    names = [name for name in (*topicscope.__all__, *methods) if not name.startswith("_")]
    assert [name for name in names if not re.search(f"`{name}[`(]", page)] == []


def test_the_notebook_runs_and_shows_the_map(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output for output in outputs if output.output_type != "execute_result"] == []
    assert sum(output.data.get("text/html", "").startswith("<iframe") for output in outputs) == 1
