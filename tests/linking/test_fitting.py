import json

import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.example import example_provider
from topicscope.core.linking.classifiers import read_weights, shipped_weights
from topicscope.core.papers.paper import Paper
from topicscope.core.training.linking.evaluation import Score, score_collection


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


@pytest.mark.parametrize(("content", "said"), [({"version": 99}, "newer TopicScope"), ({}, "fit-linker")])
def test_a_bad_weights_file_is_named(tmp_path, content, said):
    (path := tmp_path / "weights.json").write_text(json.dumps(content))
    with pytest.raises(TopicScopeError, match=said):
        read_weights(path)
