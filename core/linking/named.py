"""The articles that a text names, whether or not they are worth a link (West, Precup and Pineau, 2010)."""

import numpy as np

from ..text.tokens import Tokens
from ..wikipedia.provider import Encyclopedia, Matches
from .collecting import Topics, collect
from .links import Links
from .places import renumber, take

LEAST_LIKELIHOOD = 0.3


def named_topics(tokens: Tokens, encyclopedia: Encyclopedia) -> Links:
    """Every article whose title or redirect a text holds, or an anchor that means it 30% of the time.

    A phrase can name several articles, and names them inside a longer phrase too.
    """
    places, phrases = renumber(encyclopedia.find_phrases(tokens))
    senses = encyclopedia.senses(phrases)
    likelihood = senses.links / encyclopedia.phrase_counts(phrases)[0][senses.phrase].clip(min=1)
    likelihood[senses.is_title | senses.is_redirect] = 1
    named = np.flatnonzero(likelihood >= LEAST_LIKELIHOOD)
    borders = np.searchsorted(senses.phrase[named], np.arange(len(phrases) + 1))
    counts = np.diff(borders)[places.phrase]
    places = take(places, np.repeat(np.arange(len(counts)), counts))
    sense = borders[places.phrase] + np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    titles = encyclopedia.titles(senses.article[named])
    places = Matches(places.first, places.length, sense)
    return collect(tokens, Topics(places, titles, ["article"] * len(titles), likelihood[named]), {})
