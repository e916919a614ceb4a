"""What tells a term from a fragment, a verb or academic filler. None of it needs Wikipedia."""

from functools import lru_cache
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from ..text.grouping import group
from ..text.lemmas import RAREST, word_list, zipf_frequencies
from ..text.words import singular
from ..wikipedia.provider import Ids
from .classifiers import Features
from .grammar import WordClass, class_of, past_tense
from .noun_phrases import NounPhrases
from .places import Floats, last, position_in, total

_NOUN_ENDINGS = (
    "tion", "sion", "ment", "ity", "ness", "ance", "ence", "ency", "ism", "ogy", "phy", "ure", "sis", "ics", "er", "or",
)  # fmt: skip
_WORD_FEATURES = (
    "ordinariness",
    "as_verb",
    "as_adverb",
    "as_plural",
    "noun_ending",
    "ing",
    "ed",
    "letters",
    "is_vague",
)
_PACKED = Struct(f"{len(_WORD_FEATURES)}f")
_BEFORE = {
    "after_punctuation": [WordClass.PUNCTUATION],
    "after_article": [WordClass.ARTICLE],
    "after_preposition": [WordClass.OF, WordClass.PREPOSITION],
    "after_to_or_subject": [WordClass.TO, WordClass.SUBJECT],
    "after_auxiliary": [WordClass.AUXILIARY],
    "after_content": [WordClass.ADJECTIVE, WordClass.NOUN, WordClass.NUMBER],
    "after_hyphen": [WordClass.HYPHEN],
}
_AFTER = {
    "before_punctuation": [WordClass.PUNCTUATION],
    "before_of": [WordClass.OF],
    "before_article_or_to": [WordClass.ARTICLE, WordClass.TO],
    "before_verb": [WordClass.AUXILIARY, WordClass.VERB, WordClass.SUBJECT],
    "before_academic": [WordClass.ACADEMIC],
    "before_content": [WordClass.ADJECTIVE, WordClass.NOUN, WordClass.NUMBER],
    "before_hyphen": [WordClass.HYPHEN],
}
_CLASSES = 16
_LONGEST_WORD = 12


def term_features(phrases: NounPhrases) -> Features:
    """One row per phrase. Shares are drawn towards 0 where a phrase has few uses."""
    tokens, grammar, places, examples = phrases.tokens, phrases.grammar, phrases.places, phrases.examples
    first, head, uses = examples.first, last(examples), phrases.uses
    before, after = grammar.before.take(places.first), grammar.after.take(last(places))
    opens, closes = before < WordClass.ADJECTIVE, after < WordClass.NUMBER

    def share(flags: NDArray[np.bool_]) -> Floats:
        return np.bincount(places.phrase.compress(flags), minlength=phrases.count) / (uses + 0.5)

    ends_phrase = (grammar.after < WordClass.NUMBER) & (grammar.word_class > WordClass.VERB)
    word_uses = tokens.word_counts + 1
    as_head = np.bincount(tokens.word.compress(ends_phrase), minlength=len(word_uses)) / word_uses
    as_verb = np.bincount(
        tokens.word.compress(grammar.word_class == WordClass.VERB), minlength=len(word_uses)
    )
    standing_alone = share(opens & closes)
    return {
        "is_one_word": examples.length == 1,
        "words": examples.length,
        "papers": np.log(phrases.papers),
        "uses_per_paper": np.log(uses / phrases.papers),
        "stressed": phrases.stressing_papers / (phrases.papers + 1),
        "in_titles": share(tokens.in_title.take(places.first)),
        "standing_alone": standing_alone,
        "uses_alone": np.log1p(standing_alone * uses),
        "is_abbreviated": phrases.spelled_uses < uses,
        "is_acronym": tokens.capitals[head] > 1,
        "is_capitalised": (tokens.capitals[head] == 1) & ~tokens.in_title[head],
        "is_foreign": grammar.is_foreign[first],
        "has_stop_word": total(grammar.word_class <= WordClass.STOP, examples)
        > total(tokens.hyphenated, examples),
        "has_participle": total((grammar.word_class == WordClass.PARTICIPLE) & ~tokens.hyphenated, examples)
        > 0,
        "ends_in_compound": tokens.hyphenated[head],
        "academic_share": total(grammar.word_class == WordClass.ACADEMIC, examples) / examples.length,
        "head_ends_phrases": as_head[tokens.word[head]],
        "head_used_as_verb": (as_verb / word_uses)[tokens.word[head]],
        "first_used_as_verb": (as_verb / word_uses)[tokens.word[first]],
        "first_ends_phrases": as_head[tokens.word[first]],
        **_neighbour_shares(phrases, before, _BEFORE),
        **_neighbour_shares(phrases, after, _AFTER),
        **_word_features(phrases, first, "first"),
        **_word_features(phrases, head, "head"),
        **_cohesion(phrases, word_uses),
    }


def _neighbour_shares(
    phrases: NounPhrases, classes: NDArray[np.uint8], named: dict[str, list[WordClass]]
) -> Features:
    cells = phrases.places.phrase * _CLASSES + classes
    counts = np.bincount(cells, minlength=phrases.count * _CLASSES).reshape(-1, _CLASSES).T
    return {name: sum(counts[one] for one in some) / (phrases.uses + 0.5) for name, some in named.items()}


def _word_features(phrases: NounPhrases, token: Ids, prefix: str) -> Features:
    words, word = group(phrases.tokens.word[token])
    spelled = [phrases.tokens.vocabulary[one] for one in words.tolist()]
    facts = np.frombuffer(b"".join(map(_dictionary_facts, spelled)), np.float32).reshape(
        -1, len(_WORD_FEATURES)
    )
    facts = facts.clip(0, _LONGEST_WORD)
    word_class = np.frombuffer(bytes(map(class_of, spelled)), np.uint8)[word]
    return {
        **{f"{prefix}_{name}": values[word] for name, values in zip(_WORD_FEATURES, facts.T, strict=True)},
        f"{prefix}_is_academic": word_class == WordClass.ACADEMIC,
        f"{prefix}_is_adjective": word_class == WordClass.ADJECTIVE,
        f"{prefix}_is_listed_verb": (word_class == WordClass.VERB) | (word_class == WordClass.PARTICIPLE),
        f"{prefix}_is_stop_or_number": (word_class <= WordClass.STOP) | (word_class == WordClass.NUMBER),
    }


@lru_cache(maxsize=200_000)
def _dictionary_facts(word: str) -> bytes:
    """The `_WORD_FEATURES`. That "quickly" is common shows "quick" to be an adjective, and so on."""
    zipf, noun = zipf_frequencies(), singular(word)
    own = max(zipf.get(word, RAREST), zipf.get(noun, RAREST))
    as_verb = as_adverb = as_plural = 0.0
    if own > RAREST:
        base = own - 2  # a form that is a hundred times rarer says nothing
        as_verb = zipf.get(past_tense(word), base) - base
        as_adverb = zipf.get(noun + ("ally" if noun[-2:] == "ic" else "ly"), base) - base
        as_plural = zipf.get(word if noun != word else noun + "s", base) - base
    endings = noun.endswith(_NOUN_ENDINGS), noun[-3:] == "ing", word[-2:] == "ed"
    return _PACKED.pack(
        own, as_verb, as_adverb, as_plural, *endings, len(word), noun in word_list("vague_nouns")
    )


def _cohesion(phrases: NounPhrases, word_uses: Ids) -> Features:
    """How much of the use of its parts a phrase accounts for, and how much of its own a longer phrase does."""
    examples, uses, features = phrases.examples, phrases.spelled_uses.clip(min=1), {}
    longer = np.flatnonzero(examples.length > 1)
    first, length = examples.first[longer], examples.length[longer]
    for side, start, edge in (("left", first + 1, first), ("right", first, first + length - 1)):
        rest = position_in(phrases.keys, phrases.spelling.of(start, length - 1))
        rest_uses = np.where(
            length == 2, word_uses[phrases.tokens.word[start]], np.where(rest < 0, 0, uses[rest])
        )
        extended, of_rest, of_edge = np.zeros((3, phrases.count))
        np.maximum.at(extended, rest[rest >= 0], uses[longer[rest >= 0]] * phrases.recurs[longer[rest >= 0]])
        of_rest[longer] = np.log(uses[longer] / rest_uses.clip(min=uses[longer]))
        of_edge[longer] = np.log(uses[longer] / word_uses[phrases.tokens.word[edge]].clip(min=uses[longer]))
        features[f"extended_{side}"] = (extended / phrases.uses).clip(max=1)
        features[f"share_of_rest_{side}"] = of_rest
        features[f"share_of_edge_{side}"] = of_edge
    return features
