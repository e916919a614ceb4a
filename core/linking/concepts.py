"""One topic for each concept, from the terms, their synonyms and the linked articles."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..text.grouping import group
from ..wikipedia.provider import Encyclopedia, Ids
from .links import LinkKind
from .places import Floats, best_of_each
from .spelling_keys import keys_of_names
from .synonyms import find_synonyms
from .term_names import name_phrases, with_accents
from .terms import Terms


@dataclass(frozen=True)
class Concepts:
    topic: Ids
    """For each phrase, a position in the other fields, or -1."""
    titles: list[str]
    kinds: list[LinkKind]
    confidence: Floats
    """The highest probability that one of its phrases is a term. Phrases that recur come first."""


def find_concepts(terms: Terms, article: Ids, encyclopedia: Encyclopedia | None) -> Concepts:
    """`article` has an entry for each phrase. Two articles are one concept only if their titles are equal."""
    phrases = terms.phrases
    spelled_out = terms.chosen[(article[terms.chosen] < 0) | (phrases.examples.length[terms.chosen] > 1)]
    names = dict(zip(spelled_out.tolist(), name_phrases(phrases, spelled_out), strict=True))
    synonyms = find_synonyms(phrases, spelled_out, list(names.values()))
    synonyms = synonyms[(article[synonyms] < 0).any(axis=1)]
    is_topic = article >= 0
    is_topic[terms.chosen] = True
    merit = (
        phrases.papers * terms.probability * np.where(phrases.examples.length > 1, 100, 1)
    )  # long forms lead
    component = _components(synonyms, phrases.count)
    leader = best_of_each(component, article >= 0, is_topic, merit)[component]
    leader[article >= 0] = np.flatnonzero(article >= 0)
    members = np.flatnonzero(is_topic[leader])
    leaders, position = group(leader[members])

    is_article = article[leaders] >= 0
    article_titles = iter(encyclopedia.titles(article[leaders[is_article]]) if encyclopedia else [])
    titles = [
        next(article_titles) if linked else names[one]
        for one, linked in zip(leaders.tolist(), is_article.tolist(), strict=True)
    ]
    # A phrase whose own sense was refused outvotes the rarer phrases that reach an article of its name.
    same = group(keys_of_names(titles))[1]
    has_say = is_article | (phrases.entry[leaders] >= 0)
    best = best_of_each(same, has_say, phrases.papers[leaders], terms.probability[leaders])
    topic = np.full(phrases.count, -1)
    topic[members] = same[position]
    titles, is_article = [titles[one] for one in best.tolist()], is_article[best]
    confidence = terms.probability[
        members[best_of_each(topic[members], phrases.recurs[members], terms.probability[members])]
    ]
    accented = with_accents(titles, phrases.tokens)
    for one in [one for one, title in enumerate(titles) if accented[one] != title]:
        # An article keeps its own title, unless Wikipedia has nothing under the papers' spelling.
        if not (
            encyclopedia
            and is_article[one]
            and encyclopedia.resolve([accented[one]])[0] == article[leaders[best[one]]]
        ):
            titles[one] = accented[one]
            is_article[one] &= encyclopedia is not None and encyclopedia.resolve([accented[one]])[0] >= 0
    return Concepts(
        topic, titles, ["article" if linked else "phrase" for linked in is_article.tolist()], confidence
    )


def _components(pairs: Ids, size: int) -> Ids:
    return connected_components(
        coo_array((np.ones(len(pairs)), tuple(pairs.T)), (size, size)), directed=False
    )[1]
