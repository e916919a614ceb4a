"""One topic for each concept, from the terms, their synonyms and the linked articles."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..text.grouping import group
from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Ids
from .links import LinkKind
from .noun_phrases import NounPhrases
from .places import Floats, best_of_each, position_in
from .spelling_keys import keys_of_names
from .synonyms import find_synonyms
from .term_names import name_phrases, with_accents
from .terms import Terms


@dataclass(frozen=True)
class MergedTerms:
    topic: Ids
    """For each phrase, a position in the other fields, or -1."""
    titles: list[str]
    kinds: list[LinkKind]
    confidence: Floats
    """The highest probability that one of its phrases is a term. Phrases that recur come first."""


def find_concepts(terms: Terms, article: Ids, encyclopedia: Encyclopedia | None) -> MergedTerms:
    """`article` has an entry for each phrase. Two articles are one concept only if their names are."""
    phrases = terms.phrases
    spelled_out = terms.chosen[(article[terms.chosen] < 0) | (phrases.examples.length[terms.chosen] > 1)]
    names = dict(zip(spelled_out.tolist(), name_phrases(phrases, spelled_out), strict=True))
    leader = _leaders(terms, article, find_synonyms(phrases, spelled_out, list(names.values())))
    members = np.flatnonzero(leader >= 0)
    leaders, position = group(leader[members])
    if encyclopedia is not None:
        linked = leaders[article[leaders] >= 0]
        names.update(zip(linked.tolist(), encyclopedia.titles(article[linked]), strict=True))

    concept = _by_name(phrases, leaders, [names[one] for one in leaders.tolist()])
    # A phrase whose own sense was refused outvotes the rarer phrases that reach an article of its name.
    has_say = phrases.entry[leaders] >= 0
    named = leaders[best_of_each(concept, has_say, phrases.papers[leaders], terms.probability[leaders])]
    topic = np.full(phrases.count, -1)
    topic[members] = concept[position]
    surest = members[best_of_each(topic[members], phrases.recurs[members], terms.probability[members])]
    titles, kinds = _accented(
        [names[one] for one in named.tolist()], article[named], phrases.tokens, encyclopedia
    )
    return MergedTerms(topic, titles, kinds, terms.probability[surest])


def _leaders(terms: Terms, article: Ids, synonyms: Ids) -> Ids:
    """For each phrase, the one that stands for it and its synonyms, or -1 if none of them is a topic."""
    phrases, is_linked = terms.phrases, article >= 0
    is_topic = is_linked.copy()
    is_topic[terms.chosen] = True
    component = _components(synonyms[~is_linked[synonyms].all(axis=1)], phrases.count)
    is_long_form = phrases.examples.length > 1
    leader = best_of_each(component, is_linked, is_topic, is_long_form, phrases.papers * terms.probability)[
        component
    ]
    leader[is_linked] = np.flatnonzero(is_linked)
    return np.where(is_topic[leader], leader, -1)


def _by_name(phrases: NounPhrases, leaders: Ids, titles: list[str]) -> Ids:
    """Equal numbers for equal titles, and for the articles of an abbreviation and of its long form."""
    keys = keys_of_names(titles)
    short = np.flatnonzero(phrases.is_known_by_abbreviation[leaders])
    long = position_in(phrases.keys[leaders[short]], keys)  # an abbreviation has the key of its long form
    keys[long >= 0] = keys[short[long[long >= 0]]]
    return group(keys)[1]


def _accented(
    titles: list[str], article: Ids, tokens: Tokens, encyclopedia: Encyclopedia | None
) -> tuple[list[str], list[LinkKind]]:
    """The titles with the papers' accents, and their kinds. Only a redirect overrules the papers."""
    accented = with_accents(titles, tokens)
    kinds: list[LinkKind] = ["article" if page >= 0 else "phrase" for page in article.tolist()]
    for topic, (title, written) in enumerate(zip(titles, accented, strict=True)):
        if written != title and kinds[topic] == "article" and encyclopedia is not None:
            if (page := encyclopedia.resolve([written])[0]) == article[topic]:
                accented[topic] = title
            elif page < 0:
                kinds[topic] = "phrase"
    return accented, kinds


def _components(pairs: Ids, size: int) -> Ids:
    return connected_components(
        coo_array((np.ones(len(pairs)), tuple(pairs.T)), (size, size)), directed=False
    )[1]
