"""What a title alone tells: which titles are one topic, and which name no subject at all."""

import re
from functools import lru_cache

from ..linking.variants import spelling_key
from ..linking.vocabulary import Kind, kind_of
from ..text.words import fold, singular

ROOT = 6

_BRACKET = re.compile(r" \([^()]*\)$")
_WORD = re.compile(r"[^\W_]+[+#]*")
_POSSESSIVE = re.compile(r"['’]s\b")
_LINKING_WORDS = frozenset({"a", "an", "and", "for", "in", "of", "on", "the", "to", "with"})
_PADDING = frozenset({"algorithm", "method", "problem", "system", "technique"})
_DERIVATION = re.compile(r"(?<=\w{4})((?<=ion)al(ity)?|(?<=ic)al|(?<=m)ming|ing|e)$")
_DATE_OR_LIST = re.compile(r"\d+(s|(st|nd|rd|th) century)?|(Lists?|Outline|Glossary|Timeline) of .*")


def bare_title(title: str) -> str:
    """A title without the bracket that tells its sense.

    >>> bare_title("Kernel (algebra)")
    'Kernel'
    """
    return _BRACKET.sub("", title) if title.endswith(")") else title


@lru_cache(maxsize=100_000)
def lemmas(title: str) -> tuple[str, ...]:
    """The words that carry a title's meaning, without case, accents or number.

    >>> lemmas("Optimisation of Bézier's curves")
    ('optimisation', 'bezier', 'curve')
    """
    folded = title.lower() if title.isascii() else "".join(map(fold, title))
    is_plain = folded.replace(" ", "").isalnum()
    words = folded.split() if is_plain else _WORD.findall(_POSSESSIVE.sub("", folded))
    # A last word is no linking word: "Vitamin A".
    kept = [word for word in words[:-1] if word not in _LINKING_WORDS] + words[-1:]
    return tuple(map(singular, kept))


@lru_cache(maxsize=100_000)
def stems(title: str) -> tuple[str, ...]:
    """Lemmas in one spelling, and without the endings that a term is written with and without."""
    return tuple(map(_stem, lemmas(title)))


@lru_cache(maxsize=100_000)
def title_key(title: str) -> str:
    """Equal for near-duplicate titles. One word keeps its ending, as "Engine" is not "Engineering".

    >>> title_key("Dimensionality reduction") == title_key("Dimension reductions")
    True
    >>> title_key("Kernel (algebra)") == title_key("Kernel (statistics)")
    False
    """
    bare = bare_title(title)
    words = lemmas(bare)
    if len(words) > 2 and words[-1] in _PADDING:
        words = words[:-1]
    spelled = map(_stem if len(words) > 1 else _spelled, words)
    return "".join(spelled) + "".join(f" {word}" for word in lemmas(title[len(bare) :])) or title


@lru_cache(maxsize=100_000)
def initials(title: str) -> str:
    return "".join(word[0] for word in lemmas(bare_title(title)))


def root(word: str) -> str:
    """The start of a folded word: rough enough that "statistical" counts as a use of "statistics"."""
    return singular(word)[:ROOT]


@lru_cache(maxsize=100_000)
def roots(title: str) -> frozenset[str]:
    """The roots of the words that say what a title is about."""
    return frozenset(root(word) for word in lemmas(title) if kind_of(word) > Kind.CONTAINER)


def is_vague(title: str) -> bool:
    """Whether a title has only everyday words, as "Data analysis" does."""
    return all(kind_of(word) <= Kind.GENERAL for word in lemmas(title))


def without_padding(title: str) -> str:
    """A title without a last word such as "algorithms"."""
    start, _, last = title.rpartition(" ")
    return start if start and singular(last) in _PADDING else title


def is_asked_for(title: str, query: str) -> bool:
    return bool(query) and title_key(bare_title(title)) == title_key(query)


@lru_cache(maxsize=100_000)
def is_filler(title: str) -> bool:
    """Whether a title is a date, a list, or a word that papers in any field use.

    >>> [is_filler(title) for title in ("Algorithms", "Data set", "1998", "Decision tree", "Protein")]
    [True, True, True, False, False]
    """
    words = lemmas(bare_title(title))
    if not words or _DATE_OR_LIST.fullmatch(title):
        return True
    return kind_of("".join(words)) <= Kind.GENERAL or all(kind_of(word) <= Kind.CONTAINER for word in words)


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return _DERIVATION.sub("", _spelled(word))


def _spelled(word: str) -> str:
    return spelling_key(word) if word.isalnum() else word  # C++ is not C
