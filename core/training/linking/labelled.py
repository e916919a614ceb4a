"""Training examples for terms and senses: model-labelled phrases of real collections.

`labels/` names each phrase and its collection. The features come from the collections, which are not shipped.
"""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from ...errors import TopicScopeError
from ...linking.article_links import likeliest_senses
from ...linking.classifiers import Features, Weights
from ...linking.noun_phrases import NounPhrases, find_noun_phrases
from ...linking.places import Flags, position_in
from ...linking.preparation import prepare
from ...linking.respelling import find_known_phrases
from ...linking.spelling_keys import keys_of_names
from ...linking.term_features import term_features
from ...linking.terms import find_terms
from ...papers.read import read_files
from ...text.tokens import Tokens
from ...wikipedia.provider import Encyclopedia, Ids

Label = dict[str, str]


@dataclass(frozen=True)
class Rows:
    """The examples of one collection."""

    features: Features
    labels: Flags


def term_rows(folder: Path) -> Iterator[Rows]:
    for collection, labels in _read_labels("terms").items():
        phrases = find_noun_phrases(_tokens(folder, collection))
        yield _rows(term_features(phrases), _find(phrases, labels), labels)


def sense_rows(folder: Path, encyclopedia: Encyclopedia, weights: Weights) -> Iterator[Rows]:
    """A label counts where the disambiguator chooses the article that was judged."""
    for collection, labels in _read_labels("senses").items():
        tokens = _tokens(folder, collection)
        terms = find_terms(tokens, weights.term, known=find_known_phrases(tokens, encyclopedia))
        if (senses := likeliest_senses(terms, encyclopedia, weights, {})) is not None:
            row = position_in(senses.phrase, _find(terms.phrases, labels))
            is_judged = senses.article[row] == encyclopedia.resolve([label["article"] for label in labels])
            yield _rows(senses.features, np.where(is_judged, row, -1), labels)


def named_senses(rows: Rows) -> Rows:
    """Those whose phrase is a title or a redirect, which is all that live Wikipedia is asked for."""
    is_named = rows.features["is_title"] | rows.features["is_redirect"] | rows.features["is_bare_title"]
    return Rows({name: values[is_named] for name, values in rows.features.items()}, rows.labels[is_named])


def _find(phrases: NounPhrases, labels: list[Label]) -> Ids:
    return position_in(phrases.keys, keys_of_names([label["phrase"] for label in labels]))


def _rows(features: Features, row: Ids, labels: list[Label]) -> Rows:
    is_right = np.array([label["label"] == "1" for label in labels])
    return Rows({name: values[row[row >= 0]] for name, values in features.items()}, is_right[row >= 0])


def _read_labels(name: str) -> dict[str, list[Label]]:
    lines = (files(__package__) / "labels" / f"{name}.tsv").read_text("utf-8").splitlines()
    by_collection: dict[str, list[Label]] = {}
    for label in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        by_collection.setdefault(label["collection"], []).append(label)
    return by_collection


@cache
def _tokens(folder: Path, collection: str) -> Tokens:
    paths = sorted(folder.glob(f"{collection}.jsonl*"))
    if not paths:
        raise TopicScopeError(f"{folder} lacks {collection}.jsonl, whose phrases the labels judge.")
    return prepare(read_files(paths[:1]).papers)
