"""Pairs of terms that name one concept, as far as their words can tell."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ..text.lemmas import ordinariness
from ..wikipedia.provider import Ids
from .noun_phrases import NounPhrases
from .places import by_text, position_in, take
from .spelling_keys import keys_of_names

_QUALITY = re.compile(r"(.+) (\w{3,}?)(bility|ity|ness|ence|ency|ance|acy)")
_ADJECTIVE_ENDINGS = {
    "bility": ["ble"], "ity": ["", "e", "ous"], "ness": [""], "ence": ["ent"],
    "ency": ["ent"], "ance": ["ant"], "acy": ["ate"],
}  # fmt: skip
_ACTIVITY = re.compile(r".+[ -]\w{4,}ing")
_NOUN_ZIPF = 4.5
_GAP = re.compile(r"[ -](?:(?:of|and|the|for) )*")
_MIN_SHARED_PAPERS = 0.1


def find_synonyms(phrases: NounPhrases, terms: Ids, names: Sequence[str]) -> Ids:
    """Shape (pairs, 2), of phrases. `names` are those of the `terms`."""
    reworded = [
        (term, other)
        for term, name in zip(terms.tolist(), names, strict=True)
        if " " in name
        for other in rewordings(name)
    ]
    others = position_in(phrases.keys, keys_of_names([other for _, other in reworded]))
    pairs = [(term, other) for (term, _), other in zip(reworded, others.tolist(), strict=True) if other >= 0]
    return np.array([*pairs, *_undefined_acronyms(phrases, terms, names)], np.intp).reshape(-1, 2)


def rewordings(name: str) -> list[str]:
    """Other ways to say a term. Words are never merely swapped: a learning machine is not machine learning.

    >>> rewordings("Data heterogeneity")[-1], rewordings("Detection of fake news"), rewordings("3D printing")
    ('heterogeneous Data', ['fake news Detection'], ['3D printer', '3D print'])
    """
    if " of " in name:
        head, _, rest = name.partition(" of ")
        return [f"{rest} {head}"]
    if name.endswith("ing"):
        # A common one is a noun in its own right: digital marketing is not a digital market.
        is_derived = ordinariness(name.rpartition(" ")[2]) < _NOUN_ZIPF and _ACTIVITY.fullmatch(name)
        return [f"{name[:-3]}er", name[:-3]] if is_derived else []
    if name.endswith(("y", "ness", "nce")) and (quality := _QUALITY.fullmatch(name)):
        return [f"{quality[2]}{ending} {quality[1]}" for ending in _ADJECTIVE_ENDINGS[quality[3]]]
    return []


def _undefined_acronyms(phrases: NounPhrases, terms: Ids, names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """An acronym that nobody defines stands for the term with its initials that its papers use.

    If they use none, it takes three letters or more and a single term that is no rarer than the acronym.
    """
    tokens, examples = phrases.tokens, phrases.examples
    acronyms = np.flatnonzero((examples.length == 1) & (tokens.capitals[examples.first] > 1))
    letters = {
        tokens.vocabulary[word]: one
        for one, word in zip(acronyms.tolist(), tokens.word[examples.first[acronyms]].tolist(), strict=True)
    }
    long_forms = defaultdict(list)
    for term, name in zip(terms.tolist(), names, strict=True):
        if " " in name and name[1:].islower():
            initials = "".join([word[:1] for word in _GAP.split(name)]).lower()
            if (acronym := letters.get(initials, letters.get(initials + "s"))) is not None:
                long_forms[acronym, len(initials)].append(term)
    is_needed = np.zeros(phrases.count, bool)
    is_needed[[one for (acronym, _), some in long_forms.items() for one in (acronym, *some)]] = True
    phrase, text, _ = by_text(tokens, take(phrases.places, is_needed.take(phrases.places.phrase)))
    borders, texts = phrase.searchsorted(np.arange(phrases.count + 1)), text.tolist()
    for (acronym, size), some in long_forms.items():
        users = set(texts[borders[acronym] : borders[acronym + 1]])
        shared, best = max(
            (len(users.intersection(texts[borders[one] : borders[one + 1]])), one) for one in some
        )
        is_only = (
            size > 2 and len(some) == 1 and phrases.papers[best] >= max(len(users), len(tokens.texts) / 20)
        )
        if is_only or (size > 2 and shared >= _MIN_SHARED_PAPERS * len(users)) or shared > len(users) / 2 > 1:
            yield best, acronym
