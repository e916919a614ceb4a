import json

import numpy as np
import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.example import example_provider
from topicscope.core.linking.classifiers import read_weights, shipped_weights, weights_to_json
from topicscope.core.papers.paper import Paper
from topicscope.core.training.linking.gold_standard import Score, score_collection
from topicscope.core.training.linking.labelled_phrases import Rows
from topicscope.core.training.linking.recipes import Recipe, cross_validate


def test_scores_count_pairs_of_a_paper_and_an_article():
    paper = Paper(
        ("a",),
        abstract="Deep learning helps reinforcement learning.",
        topics=("Deep learning", "Geology", "Tea"),
    )
    score = score_collection([paper], example_provider(), shipped_weights())
    assert score == Score(right=1, found=2, wanted=3)
    assert score.f1 == pytest.approx(0.4)


def test_the_command_fits_weights_that_link(cli, shared, tmp_path):
    path = tmp_path / "weights.json"
    assert cli("fit-linker", shared / "wikipedia/machine-learning-slice.xml.bz2", "--out", path).status == 0
    paper = Paper(
        ("a",),
        abstract="Deep learning helps reinforcement learning.",
        topics=("Deep learning", "Reinforcement learning"),
    )
    assert read_weights(path) != shipped_weights()
    assert score_collection([paper], example_provider(), read_weights(path)).f1 == 1


def test_the_command_needs_a_file_to_write(cli, tmp_path):
    done = cli("fit-linker", tmp_path / "dump.xml")
    assert done.status != 0
    assert "--out" in done.err


def test_weights_of_version_1_give_their_disambiguator(tmp_path):
    stored = json.loads(weights_to_json(shipped_weights()))
    stored["disambiguator"]["biases"][-1] = [5.0]
    (path := tmp_path / "weights.json").write_text(
        json.dumps({"version": 1, "disambiguator": stored["disambiguator"], "detector": {}})
    )
    weights = read_weights(path)
    assert weights.disambiguator.biases[-1] == [5.0]
    assert weights.detector == shipped_weights().detector


def test_validation_judges_a_collection_only_by_the_others():
    """The last collection's labels are the reverse of the others', so none of its phrases is found."""
    values = np.linspace(-1, 1, 100)
    examples = [Rows({"x": values}, values > 0)] * 4 + [Rows({"x": values}, values < 0)]
    assert cross_validate(examples, Recipe(), 0.5) == pytest.approx((0.8, 0.8))


@pytest.mark.parametrize(("content", "said"), [({"version": 99}, "newer TopicScope"), ({}, "fit-linker")])
def test_a_bad_weights_file_is_named(tmp_path, content, said):
    (path := tmp_path / "weights.json").write_text(json.dumps(content))
    with pytest.raises(TopicScopeError, match=said):
        read_weights(path)
