"""Training examples for terms and senses: model-labelled phrases of real collections."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...errors import TopicScopeError
from ...linking.article_links import MAX_READ, likeliest, with_fit_features
from ...linking.classifiers import Features, Weights
from ...linking.disambiguation import Candidates, find_candidates
from ...linking.noun_phrases import NounPhrases, find_noun_phrases
from ...linking.paper_samples import sample_papers
from ...linking.places import Flags
from ...linking.preparation import prepare
from ...linking.respelling import find_known_phrases
from ...linking.sense_fit import text_features
from ...linking.term_features import term_features
from ...linking.terms import find_terms
from ...papers.read import read_files
from ...text.tokens import Tokens
from ...wikipedia.provider import Encyclopedia, Ids
from ..model_labels import digest, read_labels

Label = dict[str, str]


@dataclass(frozen=True)
class Rows:
    """The examples of one collection."""

    features: Features
    labels: Flags


def term_rows(folder: Path) -> Iterator[Rows]:
    for collection, labels in _read_labels("terms").items():
        phrases = find_noun_phrases(_tokens(folder, collection))
        phrase = _find(phrases, labels)
        features = {name: values[phrase[phrase >= 0]] for name, values in term_features(phrases).items()}
        yield Rows(features, _are_right(labels)[phrase >= 0])


def sense_rows(folder: Path, encyclopedia: Encyclopedia, weights: Weights) -> Iterator[tuple[Rows, Rows]]:
    """For each collection, the likeliest senses and the named ones, as far as the labels judge them.

    Live Wikipedia offers only the articles that a phrase names. Where one article is right, the others are wrong.
    """
    for collection, labels in _read_labels("senses").items():
        tokens = _tokens(folder, collection)
        terms = find_terms(tokens, weights.term, known=find_known_phrases(tokens, encyclopedia))
        if (senses := find_candidates(terms.phrases, terms.probability, encyclopedia, {})) is None:
            continue
        judged, is_right = np.full(terms.phrases.count + 1, -1), np.zeros(terms.phrases.count + 1, bool)
        phrase = _find(terms.phrases, labels)
        page = dict(
            zip(map(digest, encyclopedia.titles(senses.article)), senses.article.tolist(), strict=True)
        )
        judged[phrase] = [page.get(label["article"], -1) for label in labels]
        is_right[phrase] = _are_right(labels)

        best = with_fit_features(likeliest(senses, weights.disambiguator), terms, encyclopedia, MAX_READ)
        best = best.rows(best.article == judged[best.phrase])
        is_judged = senses.article == judged[senses.phrase]
        named = senses.rows(senses.is_named & (is_judged | (is_right & (judged >= 0))[senses.phrase]))
        named = with_fit_features(named, terms, encyclopedia)
        is_meant = is_right[named.phrase] & (named.article == judged[named.phrase])
        yield (
            Rows(best.features, is_right[best.phrase]),
            _with_namesakes(named, is_meant, terms.phrases, encyclopedia),
        )


def _with_namesakes(
    named: Candidates, is_meant: Flags, phrases: NounPhrases, encyclopedia: Encyclopedia
) -> Rows:
    """The senses that have some text, and as wrong ones, the same under a random article's text.

    The whole of Wikipedia has a song or a firm named like almost any term. A topical sample of it has not.
    """
    has_text = (named.features["definition_words"] > 0) | (named.features["categories_words"] > 0)
    copied = named.rows(np.flatnonzero(is_meant & has_text)[::2])
    pages = np.random.default_rng(phrases.count).integers(
        encyclopedia.page_count, size=30 * len(copied.phrase)
    )
    is_defined = np.array([bool(definition) for definition in encyclopedia.definitions(pages)], bool)
    pages = pages[is_defined][: len(copied.phrase)]
    copied = copied.rows(np.arange(len(pages)))
    of_pages = text_features(
        phrases, sample_papers(phrases, copied.phrase), copied.phrase, pages, encyclopedia
    )
    namesakes = {
        **copied.features,
        **{
            name: values
            for name, values in of_pages.items()
            if not name.startswith("title") and not name.endswith("names_phrase")
        },
    }
    features = {name: np.append(values[has_text], namesakes[name]) for name, values in named.features.items()}
    return Rows(features, np.append(is_meant[has_text], np.zeros(len(pages), bool)))


def _find(phrases: NounPhrases, labels: list[Label]) -> Ids:
    position = {digest(str(key)): at for at, key in enumerate(phrases.keys.tolist())}
    return np.array([position.get(label["phrase"], -1) for label in labels])


def _are_right(labels: list[Label]) -> Flags:
    return np.array([label["label"] == "1" for label in labels])


def _read_labels(name: str) -> dict[str, list[Label]]:
    by_collection: dict[str, list[Label]] = {}
    for label in read_labels(name):
        by_collection.setdefault(label["collection"], []).append(label)
    return by_collection


@cache
def _tokens(folder: Path, collection: str) -> Tokens:
    paths = sorted(folder.glob(f"{collection}.jsonl*"))
    if not paths:
        raise TopicScopeError(f"{folder} lacks {collection}.jsonl, whose phrases the labels judge.")
    return prepare(read_files(paths[:1]).papers)
