"""What the two classifiers see."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..text.grouping import group
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia
from .candidates import Candidates, Floats, link_probability
from .classifiers import Features
from .places import last, total
from .relatedness import relatedness
from .usage import Usage
from .vocabulary import Cue, Grammar, Kind


def sense_features(
    candidates: Candidates, usage: Usage, encyclopedia: Encyclopedia, field: Mapping[int, float]
) -> Features:
    """One row per sense. The context is every sense, by how sure and how frequent it is, and the `field`."""
    senses, commonness = candidates.senses, candidates.commonness
    given = np.fromiter(field, np.intp, len(field))
    articles, row = group(np.concatenate([senses.article, given]))
    probability = link_probability(candidates.linked, candidates.seen)
    sureness = (probability * usage.papers**0.75)[senses.phrase] * commonness**2
    weights = np.bincount(row, np.concatenate([sureness, list(field.values())]), len(articles)).astype(float)
    row = row[: len(commonness)]
    related = {name: values[row] for name, values in relatedness(articles, weights, encyclopedia).items()}
    features: dict[str, NDArray] = {
        "commonness": commonness,
        "log_commonness": np.log(commonness),
        "sense_links": np.log1p(senses.links),
        "is_title": senses.is_title,
        "is_bare_title": senses.is_bare_title,
        "is_redirect": senses.is_redirect,
        "has_title_rival": (np.bincount(senses.phrase, senses.is_title)[senses.phrase] > 0)
        & ~senses.is_title,
        "generality": np.log1p(encyclopedia.in_link_counts(senses.article)),
        "has_categories": (np.diff(encyclopedia.categories(senses.article).indptr) > 0),
        # Other phrases for the same article speak for it.
        "support": np.log1p(10 * (weights[row] - sureness).clip(min=0) / usage.papers[senses.phrase] ** 0.75),
        **related,
    }
    starts = np.searchsorted(senses.phrase, np.arange(candidates.count))
    for name, values in related.items():
        features[f"{name}_behind_best"] = np.maximum.reduceat(values, starts)[senses.phrase] - values
    return features


def phrase_features(tokens: Tokens, grammar: Grammar, candidates: Candidates, usage: Usage) -> Features:
    """One row per phrase."""
    places = candidates.places

    def mean(values: NDArray) -> Floats:
        return np.bincount(places.phrase, values, candidates.count) / usage.places

    end = last(places)
    head, before, after = grammar.kind[end], grammar.before[places.first], grammar.after[end]
    in_prose = tokens.joined[places.first] & ~grammar.in_title[places.first]
    capitals = tokens.capitals[places.first]
    return {
        "link_probability": np.log(link_probability(candidates.linked, candidates.seen)),
        "seen": np.log1p(candidates.seen),
        "linked": np.log1p(candidates.linked),
        "is_one_word": mean(places.length == 1),
        "is_long": mean(places.length > 2),
        "is_everyday": mean(total(grammar.kind > Kind.GENERAL, places) == 0),
        "starts_badly": mean(grammar.kind[places.first] <= Kind.TALK),
        "ends_badly": mean(head <= Kind.VERB),
        "ends_in_modifier": mean(head == Kind.MODIFIER),
        "opened": (usage.opened * usage.places + 0.5) / (usage.places + 1),
        "closed": (usage.closed * usage.places + 0.5) / (usage.places + 1),
        "after_article": mean(before == Cue.ARTICLE),
        "after_of": mean(before == Cue.OF),
        "before_of": mean(after == Cue.OF),
        "as_verb": mean(
            (before == Cue.TO) | (before == Cue.SUBJECT) | (after == Cue.ARTICLE) | (after == Cue.TO)
        ),
        "hyphenated": mean(tokens.hyphenated[end]),
        "head_letters": mean(tokens.end[end] - tokens.start[end]),
        "keen": usage.keen_papers / (usage.papers + 0.5),
        "capitalised": mean(in_prose & (capitals == 1)) / (mean(in_prose) + 1e-9),
        "is_acronym": mean(capitals > 1) * ~candidates.is_abbreviated,
        "is_abbreviated": candidates.is_abbreviated,
    }
