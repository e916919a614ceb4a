import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from tests.summary.graphs import graph_of, label_by, one_word_names
from topicscope.core.commands.evaluate import evaluate_app
from topicscope.core.errors import TopicScopeError
from topicscope.core.graph.graph_files import GraphFile, graph_to_json
from topicscope.core.graph.topic_graph import Topic
from topicscope.core.papers.paper import Paper
from topicscope.core.summary.labelled import Labelled
from topicscope.core.training.summaries.baselines import BASELINES
from topicscope.core.training.summaries.experiments import (
    DEFAULT,
    NO_QUERY,
    PAPER,
    carry_over,
    default_experiment,
)
from topicscope.core.training.summaries.folders import read_labelled
from topicscope.core.wikipedia.assemble import encyclopedia_of
from topicscope.core.wikipedia.pages import Page


def write_label(path, seed, labelled=True):
    label = label_by(one_word_names, seed)
    papers = tuple(
        Paper((str(number),), f"Paper {seed} {number}") for number in range(label.graph.paper_count)
    )
    file = GraphFile(label.graph, papers, label.sequence if labelled else None)
    path.write_text(json.dumps(graph_to_json(file)), encoding="utf-8")


def evaluate(*arguments):
    return CliRunner().invoke(evaluate_app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def folder(tmp_path):
    labelled = tmp_path / "données" / "summaries" / "labelled"
    labelled.mkdir(parents=True)
    for seed in range(3):
        write_label(labelled / f"{seed}.json", seed)
    return labelled


def test_plain_evaluate_prints_tables_and_draws_two_figures(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("TOPICSCOPE_TEST_DATA", str(folder.parent.parent))
    printed = evaluate()
    for row in (
        "precision@n",
        "match@n",
        f"{PAPER}, iteration 10",
        "Greedy coverage",
        "Most frequent",
        NO_QUERY,
    ):
        assert row in printed
    figures = sorted((tmp_path / "home" / "evaluation").iterdir())
    assert [path.name for path in figures] == ["match.svg", "precision.svg"]
    assert all(b"Greedy coverage" in path.read_bytes() for path in figures)


def test_a_folder_is_evaluated_as_json(folder, tmp_path):
    results = json.loads(evaluate(folder, "--format", "json", "--figures", tmp_path / "figures"))
    assert len(results["by_iteration"][PAPER]) == 10
    assert results["curves"][DEFAULT]["precision"][0] == 1
    assert (tmp_path / "figures" / "match.svg").exists()


def test_two_labels_of_the_same_graph_are_one_collection(folder):
    write_label(folder / "again.json", 1)
    write_label(folder / "unlabelled.json", 7, labelled=False)
    assert [label.collection for label in read_labelled(folder)] == ["0", "1", "2", "1"]


def test_missing_data_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setenv("TOPICSCOPE_TEST_DATA", str(tmp_path))
    for arguments, message in [
        ([], "Set TOPICSCOPE_TEST_DATA"),
        ([tmp_path], "sequence"),
        (["nowhere"], "no folder"),
    ]:
        with pytest.raises(TopicScopeError, match=message):
            evaluate(*arguments)


def test_labels_carry_over_through_case_merges_and_redirects():
    theirs = graph_of(
        {"neural nets": [0], "decision trees": [1], "svm": [2], "absent": [3], "decision tree": [4]}
    )
    ours = graph_of({"Decision tree": [0], "Support vector machine": [1], "Neural network": [2]})
    ours = replace(ours, topics=(*ours.topics[:2], Topic("Neural network", merged=("Neural net",))))
    wiki = encyclopedia_of(
        [Page("Support vector machine", "Text."), Page("Svm", redirect="Support vector machine")]
    )
    assert carry_over(Labelled("x", theirs, (0, 1, 2, 3, 4)), ours, wiki).sequence == (2, 0, 1, None, None)


def test_the_default_method_beats_the_baselines_on_the_papers_labels(shared):
    labels = read_labelled(shared / "summaries" / "labelled")
    curves = default_experiment(labels, labels, labels)
    for baseline in BASELINES:
        assert curves[DEFAULT].precision[-1] > curves[baseline].precision[-1] + 0.08
        assert curves[DEFAULT].match[-1] > curves[baseline].match[-1] + 0.08
