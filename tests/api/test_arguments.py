"""What the public functions take, and what they refuse."""

import ast
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import topicscope as ts
from tests.conftest import ROOT
from tests.net.replay import ReplayServer

PAPERS = ts.example_papers()[:30]
TABLE = pd.DataFrame(
    [(paper.title, paper.abstract, paper.year) for paper in PAPERS],
    columns=["Study Title", "Abstract (max 250 words)", "Ano"],
)


def test_every_form_of_the_same_papers_gives_the_same_links(tmp_path):
    TABLE.to_csv(path := tmp_path / "mine.csv", index=False)
    forms = [
        TABLE,
        TABLE.convert_dtypes(),
        TABLE.to_dict("records"),
        TABLE.to_dict("list"),
        path,
        str(path),
        [str(path)],
    ]
    expected = ts.link_papers(PAPERS, None)
    for form in (*forms, ts.read_files(path), iter(PAPERS)):
        links = ts.link_papers(form, "none")
        assert links.titles == expected.titles
        assert links.mentions(7) == expected.mentions(7)


@pytest.mark.parametrize("form", [list, np.array, pd.Series, "\n\n".join])
def test_strings_are_abstracts(form):
    texts = [paper.abstract for paper in PAPERS]
    assert [paper.abstract for paper in ts.build_map(form(texts), "none").papers] == texts


def test_rows_come_back_as_given_with_gaps_and_duplicates():
    table = TABLE.assign(topic="mine", checked=pd.Timestamp("2024-01-05")).set_axis(
        [f"r{n}" for n in range(30)]
    )
    table.loc["r1", ["Ano", "Abstract (max 250 words)"]] = None
    table.loc["r2", list(TABLE)] = None
    table.loc["again"] = table.loc["r0"]
    table = table[::-1]
    with pytest.warns(UserWarning, match="Skipped 1 record"):
        topic_map, links = ts.build_map(table, "none"), ts.link_papers(table, "none")
        advice = ts.find_missing(table, "none", top=2)
    frame = topic_map.papers_frame()
    pd.testing.assert_frame_equal(frame[list(table)], table)
    assert (len(topic_map.papers), links.paper_count) == (29, 31)
    assert list(frame.index[~frame.mapped]) == ["r2"]
    assert frame.all_topics["again"] == frame.all_topics["r0"] != frame.all_topics["r2"] == []
    assert frame.map_topic["r0"] in frame.all_topics["r0"]
    assert [one.paper.id for one in advice] == list(table.index) == list(advice.to_frame().id.unique())
    assert ts.open_collection(ts.save_collection(topic_map)).papers == topic_map.papers


def test_an_unclear_column_is_asked_for_in_python_s_words():
    table = pd.DataFrame({"a": TABLE.iloc[:, 1], "b": TABLE.iloc[::-1, 1].to_numpy()})
    with pytest.raises(ts.TopicScopeError, match=r"columns=\{'abstract': NAME\}, among: a, b"):
        ts.build_map(table, "none")
    assert ts.build_map(table, "none", columns={"abstract": "b"}).papers[0].abstract == PAPERS[-1].abstract


@pytest.mark.parametrize("function", [ts.build_map, ts.link_papers, ts.find_missing])
@pytest.mark.parametrize(
    "papers", [None, 7, b"bees", [], [1, 2], [["a"]], [PAPERS[0], "bees"], {"a": 1}, pd.DataFrame()], ids=str
)
def test_other_papers_are_refused_with_what_is_accepted(function, papers):
    with pytest.raises(ts.TopicScopeError, match="strings or dicts, a DataFrame"):
        function(papers, "none")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((PAPERS, 7), "no provider"), ((PAPERS, ""), "no provider"), (("absent.csv", None), "Cannot open absent.csv"),
     ((PAPERS, None, 8), "must be a string"), ((PAPERS, None, "", 0), "size must be")],
)  # fmt: skip
def test_other_arguments_are_refused(arguments, message):
    with pytest.raises(ts.TopicScopeError, match=message):
        ts.build_map(*arguments)


def test_nothing_goes_to_live_wikipedia_unless_it_is_named(monkeypatch):
    with ReplayServer() as wikipedia:
        monkeypatch.setenv("TOPICSCOPE_WIKIPEDIA_API", wikipedia.url)
        with pytest.warns(UserWarning, match="no Wikipedia is used"):
            topic_map = ts.build_map(TABLE)
            ts.find_missing(TABLE)
            ts.check_draft(PAPERS[0].abstract, topic_map)
        topic_map.place(["Decision trees for bees"])
        assert wikipedia.requests == []
        with pytest.raises(ts.TopicScopeError):
            ts.link_papers(TABLE, "live")
        assert wikipedia.requests


def test_lazy_names_are_the_typed_ones_and_load_nothing_early():
    imports = [
        node for node in ast.walk(ast.parse((ROOT / "__init__.py").read_text())) if getattr(node, "level", 0)
    ]
    typed = {name.asname or name.name: f"topicscope.{node.module}" for node in imports for name in node.names}
    assert sorted(typed) == ts.__all__
    assert all(getattr(ts, name).__module__.startswith(module) for name, module in typed.items())
    code = "import sys, topicscope; topicscope.__version__; sys.exit('numpy' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_a_lone_paper_is_remarked_on_only_where_it_is_to_be_mapped(recwarn):
    topic_map = ts.build_map(TABLE, "none")
    assert len(topic_map.place([PAPERS[0].abstract])) == 1
    assert not recwarn.list
    with pytest.warns(UserWarning, match="One document makes no map"):
        ts.build_map([" ".join(paper.abstract for paper in PAPERS[:20])], ts.example_provider())
