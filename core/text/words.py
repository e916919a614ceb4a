"""When two spellings count as the same word."""

import unicodedata
from functools import lru_cache
from hashlib import blake2b

_IRREGULAR_PLURALS = {
    "analyses": "analysis", "bacteria": "bacterium", "biases": "bias", "children": "child",
    "criteria": "criterion", "diagnoses": "diagnosis", "fungi": "fungus", "gases": "gas",
    "hypotheses": "hypothesis", "indices": "index", "lenses": "lens", "loci": "locus",
    "matrices": "matrix", "maxima": "maximum", "men": "man", "mice": "mouse", "minima": "minimum",
    "nuclei": "nucleus", "phenomena": "phenomenon", "spectra": "spectrum", "stimuli": "stimulus",
    "vertices": "vertex", "viruses": "virus", "women": "woman", "automata": "automaton",
    "caches": "cache", "niches": "niche", "headaches": "headache", "movies": "movie",
    "gpus": "gpu", "cpus": "cpu", "apis": "api",
}  # fmt: skip
_NOT_PLURALS = {"news", "series", "species", "bias", "lens", "bayes", "aids", "sars", "mars", "does"}


@lru_cache(maxsize=20_000)
def fold(character: str) -> str:
    """A character in lower case and without its accent."""
    parts = unicodedata.normalize("NFKD", character)
    return (parts if all(map(unicodedata.combining, parts[1:])) else character).lower()[0]


def singular(word: str) -> str:
    """The singular of a folded word. Names of fields stay apart: statistics is not a statistic.

    >>> [singular(word) for word in ("trees", "theories", "matrices", "physics", "gas")]
    ['tree', 'theory', 'matrix', 'physics', 'gas']
    """
    if word[-1:] != "s" or word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS.get(word, word)
    if len(word) < 4 or word.endswith(("ss", "us", "is", "ics")) or word in _NOT_PLURALS:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes")) else word[:-1]


@lru_cache(maxsize=500_000)
def word_key(word: str) -> int:
    """A 64-bit number shared by a folded word and its plural, the same on every machine."""
    return int.from_bytes(blake2b(singular(word).encode(), digest_size=8).digest(), "little")
