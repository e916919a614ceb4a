import json
from dataclasses import replace

import numpy as np
import pytest

from tests.graph.small import SUBJECTS, papers_on
from tests.summary.graphs import graph_of, label_by, one_word_names, random_graph
from topicscope.core.errors import TopicScopeError
from topicscope.core.pipeline import link_collection
from topicscope.core.summary.features import MEANINGS
from topicscope.core.summary.grow import grow
from topicscope.core.summary.labelled import Labelled
from topicscope.core.summary.model import SHIPPED_NAME, Model, shipped_model
from topicscope.core.training.graphs.grouped import read_grouped
from topicscope.core.training.summaries.baselines import BASELINES, most_frequent
from topicscope.core.training.summaries.dagger import dagger
from topicscope.core.training.summaries.group_labels import GroupLabel
from topicscope.core.training.summaries.methods import DefaultMethod, PaperMethod
from topicscope.core.training.summaries.rankers import Choice, softmax_rank, svm_rank
from topicscope.core.training.summaries.shipped import learn_policy
from topicscope.core.training.summaries.training import TRAINED, train
from topicscope.core.training.summaries.validation import folds, measure, predict, predict_by_iteration

LABELS = [label_by(one_word_names, seed) for seed in range(3)]
TINY = graph_of({"A": [0], "B": [1]})


@pytest.mark.parametrize(
    "rank", [lambda choices: svm_rank(choices, 100), lambda choices: softmax_rank(choices, np.zeros(3), 1e-3)]
)
def test_rankers_recover_the_weights_behind_some_choices(rank):
    hidden = np.array([0.8, -0.6, 0])
    steps = [rows[np.argsort(-rows @ hidden)] for rows in np.random.default_rng(0).normal(size=(60, 20, 3))]
    weights = rank([Choice(rows[:1], rows[1:]) for rows in steps])
    assert weights / np.linalg.norm(weights) == pytest.approx(hidden, abs=0.08)


def test_a_strong_pull_keeps_the_prior():
    choice = Choice(np.array([[0.0, 1]]), np.array([[1.0, 0]]))
    assert softmax_rank([choice], np.array([2.0, 0]), 1e4) == pytest.approx([2, 0], abs=1e-3)


def test_the_papers_method_learns_to_imitate_a_policy():
    graphs = [random_graph(seed, 25, 60, density=0.03) for seed in range(4)]
    labels = [
        Labelled(str(id), graph, grow(graph, 4, most_frequent).sequence) for id, graph in enumerate(graphs)
    ]
    assert measure(predict_by_iteration(PaperMethod(), labels)[-1]).precision[-1] >= 0.8


def test_dagger_adds_the_states_that_the_learner_reaches():
    sizes = []

    class Counting(PaperMethod):
        def fit(self, choices, labels):
            sizes.append(len(choices))
            return super().fit(choices, labels)

    assert len(list(dagger(Counting(), LABELS, 4))) == 4
    assert sizes[0] == 15 < sizes[1]


def test_training_predicts_as_growing_does():
    weights = np.array([shipped_model().weights.get(name, 0) for name in MEANINGS])
    assert {label: DefaultMethod().predict(weights, label) for label in LABELS} == predict(
        shipped_model(), LABELS
    )


def test_three_labels_teach_a_new_taste():
    stages = []
    training = train(LABELS, "Ours", lambda stage, done: stages.append(done))
    unseen = [label_by(one_word_names, seed) for seed in range(10, 30)]
    trained, shipped = (
        measure(predict(model, unseen)).precision[-1] for model in (training.model, shipped_model())
    )
    assert trained > shipped + 0.05
    assert list(training.comparisons[0].curves) == [TRAINED, SHIPPED_NAME, *BASELINES]
    assert all(
        len(curves.precision) == len(curves.match) == 5 for curves in training.comparisons[0].curves.values()
    )
    assert stages[:3] == [0, 1 / 3, 2 / 3]
    assert train(LABELS[::-1], "Ours") == training


def test_labels_may_differ_in_length():
    training = train([LABELS[0], replace(LABELS[1], sequence=LABELS[1].sequence[:2])], "Ours")
    assert len(training.comparisons[0].curves[TRAINED].precision) == 5


def test_labels_of_one_collection_are_held_out_together():
    again = replace(LABELS[0], sequence=LABELS[0].sequence[::-1])
    splits = list(folds([*LABELS, again], 10, None))
    assert [held_out for _, held_out in splits] == [[LABELS[0], again], [LABELS[1]], [LABELS[2]]]
    assert splits[0][0] == LABELS[1:]


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([], "none is labelled. Label 2 more"),
        ([LABELS[0], replace(LABELS[0])], "only 1 is labelled. Label 1 more"),
        ([Labelled(name, TINY, (0, 1)) for name in "xy"], "choose every topic"),
    ],
)
def test_labels_that_cannot_teach_get_a_message(labels, message):
    with pytest.raises(TopicScopeError, match=message):
        train(labels, "Ours")


@pytest.mark.parametrize(
    ("titles", "message"),
    [(["A", "Z"], 'names the topic "Z"'), (["A", "A"], "twice"), (["A"], "fewer than 2 topics")],
)
def test_a_bad_label_gets_a_message(titles, message):
    with pytest.raises(TopicScopeError, match=f'"Optics".*{message}'):
        Labelled.from_titles("Optics", TINY, titles)


def test_a_model_survives_json_as_an_equal_cache_key():
    copy = Model.from_dict(json.loads(json.dumps(shipped_model().to_dict())))
    assert {shipped_model(): "found"}[copy] == "found"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "Upgrade TopicScope"),
        ({"weights": {"luck": 1}}, 'unknown feature "luck"'),
        ({"weights": {"papers": float("nan")}}, "not a number"),
        ({"weights": []}, "not a summary model"),
    ],
)
def test_a_bad_model_gets_a_message(change, message):
    with pytest.raises(TopicScopeError, match=message):
        Model.from_dict(shipped_model().to_dict() | change)


def test_a_policy_learned_from_groups_and_sequences_finds_the_groups(tmp_path):
    for seed, source in enumerate(("first", "second")):
        groups = {subject: papers_on(subject, seed=seed) for subject in SUBJECTS}
        collection = {
            "query": "science",
            "papers": [
                {"id": p.id, "title": p.title, "abstract": p.abstract} for g in groups.values() for p in g
            ],
            "groups": [
                {"name": name, "papers": [paper.id for paper in group]} for name, group in groups.items()
            ],
        }
        (tmp_path / f"{source}-1.json").write_text(json.dumps(collection))
    collections = {one: link_collection(one.papers, None, one.query) for one in read_grouped(tmp_path)}
    policy = learn_policy(LABELS, collections)
    for collection, linked in collections.items():
        label = GroupLabel.of(collection, linked.graph(collection.query)[0])
        assert label.agreement(grow(label.graph, 5, policy).sequence, 14) > 0.9
        assert label.rewards(label.topics).max() < 0.05 < label.rewards(label.topics[:1]).max()
