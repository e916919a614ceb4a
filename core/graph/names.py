"""Comparing the names of topics by their words."""

import re
from functools import lru_cache

from Stemmer import Stemmer

from ..text.lemmas import is_stop_word, noun_key, words_of

KINDS = frozenset({"algorithm", "approach", "method", "model", "problem", "system", "technique"})
"""As a last word these often add nothing: a "clustering method" is about clustering."""
_BRACKET = re.compile(r" \([^()]*\)$")


def bare_title(title: str) -> str:
    """A title without the bracket that tells its sense.

    >>> bare_title("Kernel (algebra)")
    'Kernel'
    """
    return _BRACKET.sub("", title)


@lru_cache(maxsize=100_000)
def name_words(title: str) -> tuple[str, ...]:
    """The words that carry a title's meaning, without case, accents or number. There is at least one.

    >>> name_words("Optimisation of Bézier's curves (graphics)")
    ('optimization', 'bezier', 'curve')
    """
    words = words_of(title) or [title]
    # The last word always counts, as in "Vitamin A".
    return tuple(map(noun_key, [word for word in words[:-1] if not is_stop_word(word)] + words[-1:]))


@lru_cache(maxsize=100_000)
def name_stems(title: str) -> tuple[str, ...]:
    return tuple(Stemmer("english", 0).stemWords(name_words(title)))


def core_stems(title: str) -> tuple[str, ...]:
    """The stems without a last word that only says what kind of thing it is.

    >>> core_stems("Hierarchical clustering methods")
    ('hierarch', 'cluster')
    """
    stems = name_stems(title)
    return stems[:-1] if len(stems) > 1 and name_words(title)[-1] in KINDS else stems


def stem_key(title: str) -> tuple[str, ...]:
    """Equal for two wordings of one name. A lone word keeps its ending, as "Engine" is not "Engineering".

    >>> stem_key("Dimension reduction technique") == stem_key("Dimensions reductions")
    True
    >>> stem_key("Diffusion model") == stem_key("Diffusion")
    False
    """
    if len(name_words(title)) == 1:
        return name_words(title)
    return core_stems(title) if len(core_stems(title)) > 1 else name_stems(title)


def is_named_by(title: str, query: str) -> bool:
    """Whether a query is a wording of a title, or its initials.

    >>> is_named_by("Support vector machine", "SVM"), is_named_by("Graph theory", "graph algorithms")
    (True, False)
    """
    words = name_words(title)
    initials = ("".join(word[:1] for word in words),)
    return stem_key(title) == stem_key(query) or (len(words) > 2 and initials == name_words(query))


def query_fit(title: str, query: str) -> float:
    """From 0 to 1, how far a title and a query have the same stems.

    >>> query_fit("Graph theory", "graph algorithms")
    0.5
    """
    stems, asked = set(name_stems(title)), set(name_stems(query))
    return 2 * len(stems & asked) / (len(stems) + len(asked))
