"""Fitting the worth of a topic to model-labelled topics of real collections.

A label is 1 if an author whose paper lacks the topic could act on that, and 0 if the topic is vague, a broad
field, a fragment or a wrong sense. The collections are not shipped.
"""

import gzip
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from ...graph.scores import Features, Weights
from ...missing.concepts import Concepts
from ...missing.worth import possible_suggestions, worth_features
from ...papers.paper import Paper
from ...pipeline import build_map
from ...wikipedia.index import LocalIndex
from ..model_labels import digest, read_labels

_ARXIV = "collections/arxiv-{}-10000.jsonl.gz"
# Each collection's file, the words that select its papers as a search would, and how many are sampled.
_COLLECTIONS = {
    "black-holes": (_ARXIV.format("all-fields"), "black hole", 150),
    "climate-change": ("collections/climate-change.jsonl", "", 200),
    "diffusion-models": (_ARXIV.format("machine-learning"), "diffusion model", 120),
    "fairness-accountability": ("collections/fairness-accountability.jsonl", "", 200),
    "federated-learning": (_ARXIV.format("machine-learning"), "federated", 150),
    "gpu-programming": ("collections/gpu-programming.jsonl", "", 200),
    "ipac-beam-dynamics": ("themes/ipac-beam-dynamics.json", "", 200),
    "ismir-2020": ("themes/ismir-2020.json", "", 200),
    "language-models": (_ARXIV.format("machine-learning"), "large language", 150),
    "survey-ml4code": ("themes/survey-ml4code.json", "", 200),
    "triptans": ("collections/triptans.jsonl", "", 200),
}


class FittedWorth(NamedTuple):
    weights: Weights
    labels_used: int
    held_out_auc: float
    """The area under the ROC curve, with each collection scored by a fit to the others."""


def fit_worth(data_folder: Path, index: LocalIndex) -> FittedWorth:
    features, labels = zip(*_examples(data_folder, index), strict=True)
    rows = np.vstack([np.column_stack(list(one.values())) for one in features])
    truth, collection = np.concatenate(labels), np.repeat(np.arange(len(labels)), list(map(len, labels)))
    held_out = cross_val_predict(
        LogisticRegression(),
        rows,
        truth,
        groups=collection,
        cv=LeaveOneGroupOut(),
        method="decision_function",
    )
    model = LogisticRegression().fit(rows, truth)
    values = np.append(model.intercept_, model.coef_).round(3).tolist()
    weights = dict(zip(["bias", *features[0]], values, strict=True))
    return FittedWorth(weights, len(truth), float(roc_auc_score(truth, held_out)))


def _examples(data_folder: Path, index: LocalIndex) -> Iterator[tuple[Features, NDArray[np.bool_]]]:
    """A label counts where the linker still finds a topic of that title."""
    rows = read_labels("worth")
    for name, (file, words, most) in _COLLECTIONS.items():
        topic_map = build_map(_papers(data_folder / file, words, most), index, size=1)
        concepts = Concepts(topic_map, topic_map)
        labels = {row["topic"]: row["label"] == "1" for row in rows if row["collection"] == name}
        # Some features are ranks, so they are taken among all the concepts that could be suggested.
        candidates = possible_suggestions(concepts)
        titles = [digest(concepts.titles[concept]) for concept in candidates.tolist()]
        is_labelled = np.array([title in labels for title in titles], bool)
        features = worth_features(concepts, candidates, index.facts())
        yield (
            {feature: np.asarray(values, float)[is_labelled] for feature, values in features.items()},
            np.array([labels[title] for title in titles if title in labels], bool),
        )


def _papers(path: Path, words: str, most: int) -> list[Paper]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    records = (
        json.loads(content)["papers"] if path.suffix == ".json" else map(json.loads, content.splitlines())
    )
    papers = [
        Paper((str(one["id"]),), one["title"] or "", one["abstract"]) for one in records if one["abstract"]
    ]
    papers = [paper for paper in papers if re.search(words, paper.text, re.IGNORECASE)]
    return random.Random(0).sample(papers, most) if len(papers) > most else papers
