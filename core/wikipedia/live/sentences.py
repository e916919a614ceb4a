"""Which phrases would give away a whole sentence of a text, such as a short title."""

import re

import numpy as np

from ...linking.places import Flags, by_text, take, token_at
from ...linking.vocabulary import Grammar, Kind
from ...text.tokens import Tokens
from ..provider import Ids, Matches

LEAST_OTHER_PAPERS = 3
"""A title such as "Random forests" is the field's term once this many papers have it in longer sentences."""
_SENTENCE_END = re.compile(r"[.!?](?!\w)|\n")


def is_sentence(tokens: Tokens, grammar: Grammar, places: Matches, size: int) -> Flags:
    """For each phrase, whether some sentence is no more than its words, and words such as "the".

    Such a phrase is withheld even where it also stands inside a longer sentence.
    """
    sentence = _sentence_numbers(tokens)
    is_content = grammar.kind != Kind.FUNCTION
    before = np.append(0, np.cumsum(is_content))
    in_place = before[places.first + places.length] - before[places.first]
    fills = (places.length > 1) & (in_place >= np.bincount(sentence, is_content)[sentence[places.first]])
    other_papers = np.bincount(by_text(tokens, take(places, ~fills))[0], minlength=size)
    return (np.bincount(places.phrase[fills], minlength=size) > 0) & (other_papers < LEAST_OTHER_PAPERS)


def _sentence_numbers(tokens: Tokens) -> Ids:
    starts = [
        (number, offset)
        for number, text in enumerate(tokens.texts)
        for offset in (0, *(mark.end() for mark in _SENTENCE_END.finditer(text)))
    ]
    opens = np.zeros(len(tokens.word) + 1, bool)
    opens[token_at(tokens, *np.array(starts, np.int64).reshape(-1, 2).T)] = True
    return np.cumsum(opens[:-1])
