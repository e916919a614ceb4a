import json
from dataclasses import replace
from xml.etree import ElementTree

from tests.labelling.zoo import finish, halves, leading_titles
from topicscope.core.library.collections import save_collection
from topicscope.core.library.label_files import import_labels
from topicscope.core.papers.paper import Paper
from topicscope.core.summary.labelled import Labelled
from topicscope.core.summary.model import SHIPPED_NAME
from topicscope.core.training.curves import Curve, save_curves
from topicscope.core.training.from_library import finished_labels
from topicscope.core.training.same_papers import paper_hashes, taught_shipped_model
from topicscope.core.training.summaries.comparison import compare_methods
from topicscope.core.training.summaries.training import train


def test_models_are_trained_shown_again_and_deleted(cli, example_map):
    assert "at least 2 different collections" in cli("train").err
    for half in halves(example_map):
        finish(save_collection(half), "A", leading_titles(half, 4))
    trained = cli("train", "--use")
    assert (trained.status, "On 2 collections held out" in trained.out) == (0, True)
    assert cli("models", "show", "Model 1").out == trained.out
    assert "* Model 1" in cli("models", "list").out
    assert "already there" in cli("train", "--name", "model 1").err
    cli("models", "use")
    assert "  Model 1" in cli("models", "list").out
    cli("models", "use", "Model 1")
    cli("models", "delete", "Model 1")
    assert cli("models", "list").out == f"* {SHIPPED_NAME}\n"
    assert "No trained model named “Model 1”" in cli("models", "delete", "Model 1").err


def test_one_long_label_counts_like_any_other(example_map):
    short = [Labelled(name, example_map.graph, tuple(range(8))) for name in "abc"]
    long = Labelled("d", example_map.graph, tuple(range(20)))
    predicted = {label: label.sequence for label in short} | {long: tuple(reversed(range(20)))}
    comparison = compare_methods({SHIPPED_NAME: predicted}, [*short, long], held_out=True)
    assert comparison.precision[SHIPPED_NAME] == 0.75
    assert comparison.curves[SHIPPED_NAME].precision == (0.75,) * 8


def test_collections_of_the_same_papers_are_held_out_together(example_map):
    early, late = halves(example_map)
    for topic_map in (early, early, late):
        finish(save_collection(topic_map), "A", leading_titles(topic_map, 3))
    (first, again, other), seen = finished_labels()
    assert first.collection == again.collection != other.collection
    assert not seen


def test_what_the_shipped_model_learned_from_is_measured_apart(example_map):
    labels = [
        Labelled(half.provenance.name, half.graph, half.summary.sequence[:3]) for half in halves(example_map)
    ]
    held_out, seen = train(labels, "Ours", seen={"Early"}).comparisons
    assert held_out.describe().startswith("On 1 collection held out")
    assert "held out" not in seen.describe() and "shipped model learned from" in seen.describe()
    more = [*labels, replace(labels[0], collection="Also seen")]
    assert train(more, "Ours", seen={"Early", "Also seen"}).comparisons[0].collection_count == 2


def test_the_shipped_models_sources_are_recognised(shared):
    assert import_labels([shared / "summaries" / "labelled"]) == ["Imported 10 graphs and 10 labels."]
    labels, seen = finished_labels()
    assert len(seen) == 10 and seen == {label.collection for label in labels}
    for path in (shared / "themes").glob("*.json"):
        papers = [Paper(("0",), paper["title"].upper()) for paper in json.loads(path.read_bytes())["papers"]]
        assert taught_shipped_model(paper_hashes(papers)), f"{path.name}: run scripts/fingerprint_sources.py"


def test_curves_are_saved_as_svg(tmp_path):
    curves = {"A <b> & c": Curve([0, 4], [0, 0.8]), "Faint": Curve([0, 2], [0.4, 0.4], faint=True)}
    save_curves(tmp_path / "new" / "chart.svg", curves, title="Title", x_label="x", y_label="y")
    svg = ElementTree.parse(tmp_path / "new" / "chart.svg")
    texts = [text.text for text in svg.findall("{*}text")]
    assert "A <b> & c" in texts and "Faint" not in texts
    lines = [line.get("points") for line in svg.findall("{*}polyline")]
    assert lines[:2] == ["64.0,340.0 700.0,44.0", "64.0,192.0 382.0,192.0"]
