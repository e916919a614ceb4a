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
    """The words that carry a title's meaning, without case, accents or number.

    >>> name_words("Optimisation of Bézier's curves (graphics)")
    ('optimization', 'bezier', 'curve')
    """
    words = words_of(title)
    # The last word always counts, as in "Vitamin A".
    return tuple(map(noun_key, [word for word in words[:-1] if not is_stop_word(word)] + words[-1:]))


@lru_cache(maxsize=100_000)
def name_stems(title: str) -> tuple[str, ...]:
    """The stems of a title's words, without a last word such as "method" that only says what kind it is.

    >>> name_stems("Hierarchical clustering methods"), name_stems("Dimensional reduction")
    (('hierarch', 'cluster'), ('dimension', 'reduct'))
    """
    words = name_words(title) or (title,)
    is_padded = len(words) > 1 and words[-1] in KINDS
    return tuple(Stemmer("english", 0).stemWords(words[:-1] if is_padded else words))


def stem_key(title: str) -> tuple[str, ...]:
    """Equal for two wordings of one name. A lone word keeps its ending, as "Engine" is not "Engineering".

    >>> stem_key("Dimension reduction technique") == stem_key("Dimensions reductions")
    True
    >>> stem_key("Diffusion model") == stem_key("Diffusion")
    False
    """
    words, stems = name_words(title), name_stems(title)
    return stems if len(stems) > 1 else (*stems, words[-1]) if len(words) > 1 else words or (title,)


def query_fit(titles: tuple[str, ...], query: str) -> float:
    """From 0 to 1, the overlap of the query's words with those of the nearest title, or with its initials.

    >>> query_fit(("Support vector machine",), "SVM"), query_fit(("Graph theory",), "graph algorithms")
    (1.0, 0.5)
    """
    if not (asked := set(name_words(query))):
        return 0
    worded = [set(words) for words in map(name_words, titles)]
    worded += [{"".join(word[0] for word in words)} for words in map(name_words, titles) if len(words) > 2]
    return max(2 * len(words & asked) / (len(words) + len(asked)) for words in worded)
