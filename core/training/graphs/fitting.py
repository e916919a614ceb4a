"""Fitting the graph's scores: membership to people's groups, and the others to model-labelled names and pairs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from sklearn.linear_model import LogisticRegression

from ...graph.build import build_graph
from ...graph.draft_graph import Draft
from ...graph.membership import member_features
from ...graph.names import name_words
from ...graph.pairs import Pairs
from ...graph.salience import topic_features
from ...graph.scores import Features, GraphScores, Weights, shipped_scores
from ...pipeline import Linked
from ...text.lemmas import name_key
from ...themes.groups import f1_scores
from ...themes.space import PaperSpace, canonical_order
from ..model_labels import digest, read_labels
from .grouped import Grouped

ROUNDS = 2
"""The scores decide which topics there are to learn from, so fitting alternates with building."""
GROUPS_PER_COLLECTION = 29
NAME_PULL = 0.5


class LabelledRows(NamedTuple):
    """Some rows to learn from."""

    features: Mapping[str, NDArray]
    truth: NDArray[np.bool_]
    weight: float = 1


class _Built(NamedTuple):
    collection: Grouped
    linked: Linked
    space: PaperSpace
    """With the papers in the drafts' order."""
    drafts: dict[str, Draft]


def fit_scores(collections: Mapping[Grouped, Linked]) -> GraphScores:
    scores, sizes = shipped_scores(), Counter(collection.source for collection in collections)
    for _ in range(ROUNDS):
        built = [_build(collection, linked, scores) for collection, linked in collections.items()]
        pairs = [_pair_examples(one) for one in built]
        scores = GraphScores(
            topic=_logistic([example for one in built for example in _topic_examples(one)]),
            member=_logistic(
                [e for one in built for e in _member_examples(one, sizes[one.collection.source])]
            ),
            edge=_logistic([edge for edge, _ in pairs]),
            synonym=_logistic([synonym for _, synonym in pairs]),
        )
    return scores


def _build(collection: Grouped, linked: Linked, scores: GraphScores) -> _Built:
    drafts: dict[str, Draft] = {}
    build_graph(
        linked.links, linked.tokens, linked.space, linked.encyclopedia, collection.query, scores, drafts
    )
    order = canonical_order(linked.tokens)
    return _Built(
        replace(collection, groups=collection.groups[:, order]), linked, linked.space.of(order), drafts
    )


def _topic_examples(built: _Built) -> Iterator[LabelledRows]:
    """Articles and phrases as they are first scored, and categories once they have been merged."""
    labels = {row["name"]: row["label"] == "1" for row in read_labels("headings")}
    for step, is_category in (("Map the papers to topics", False), ("Break the cycles", True)):
        draft = built.drafts[step]
        known = {
            at: labels[name]
            for name, at in _positions(draft).items()
            if name in labels and (draft.topics[at].kind == "category") == is_category
        }
        rows, truth = list(known), np.array(list(known.values()), bool)
        yield LabelledRows(_at(topic_features(draft, built.space), (len(draft.topics),), (rows,)), truth)


def _member_examples(built: _Built, collections_of_source: int) -> Iterator[LabelledRows]:
    """Each group teaches the topic that is nearest to it, by papers and by name, and the nearer the more."""
    draft, groups = (
        built.drafts["Find the papers about each topic"],
        built.collection.groups[:GROUPS_PER_COLLECTION],
    )
    blocks = list(member_features(draft, built.space))
    features = {name: np.vstack([np.asarray(block[name]) for block in blocks]) for name in blocks[0]}
    names = [set(name_words(topic.title)) for topic in draft.topics]
    fits = f1_scores(groups, draft.members.toarray())
    for group, name, fit in zip(groups, built.collection.group_names, fits, strict=False):
        words = set(name_words(name))
        topic = int(
            (fit * [1 + NAME_PULL * len(words & other) / len(words | other) for other in names]).argmax()
        )
        weight = fit[topic] ** 2 / len(groups) / np.sqrt(group.sum() * collections_of_source)
        yield LabelledRows(_at(features, draft.members.shape, (topic,)), group, weight)


def _pair_examples(built: _Built) -> tuple[LabelledRows, LabelledRows]:
    """For the edge score and for the synonym score. A synonym makes no wrong edge, so it teaches that nothing."""
    draft = built.drafts["Find the papers about each topic"]
    position = _positions(draft)
    known = [
        (row["label"], position[row["parent"]], position[row["child"]])
        for row in read_labels("edges")
        if row["parent"] in position and row["child"] in position
    ]
    labels = np.array([label for label, _, _ in known], object)
    parents, children = np.array([pair for _, *pair in known], np.intp).reshape(-1, 2).T
    pairs, shape = Pairs(draft, built.space, built.linked.encyclopedia), (len(draft.topics),) * 2
    differ = labels != "same"
    return (
        LabelledRows(
            _at(pairs.edge_features(), shape, (parents[differ], children[differ])),
            labels[differ] == "subtopic",
        ),
        LabelledRows(_at(pairs.synonym_features(), shape, (parents, children)), ~differ),
    )


def _positions(draft: Draft) -> dict[str, int]:
    """By the digests that the labels use."""
    return {digest(name_key(topic.title)): at for at, topic in enumerate(draft.topics)}


def _at(features: Features, shape: tuple[int, ...], places: tuple) -> dict[str, NDArray]:
    return {name: np.broadcast_to(column, shape)[places] for name, column in features.items()}


def _logistic(examples: Sequence[LabelledRows]) -> Weights:
    rows = np.vstack([np.column_stack(list(example.features.values())) for example in examples])
    weights = np.concatenate([np.full(len(example.truth), example.weight) for example in examples])
    truth = np.concatenate([example.truth for example in examples])
    model = LogisticRegression(alpha=1 / 3, solver="newton-cholesky").fit(
        rows.astype(float), truth, weights / weights.mean()
    )
    fitted = zip(("bias", *examples[0].features), [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(weight), 3) for name, weight in fitted}
