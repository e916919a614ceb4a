import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from topicscope.core.text.tokens import extend, phrase_keys, tokenize
from topicscope.core.text.words import fold, singular, word_key

PIECES = [*"aAsSEzé1 .,'’+#-/\n?λΛ中½ﬁ\u0301\ud800🙂", "abcdefgh", "abcdefghijklmnop", "trees", "E. ", "C++"]
texts = st.lists(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=20), max_size=4
)


def slow_words(text):
    """(word, start, end, capitals, joined) by regular expressions over a copy with L for each letter."""
    shape = "".join(
        "L" if c.isalnum() and fold(c).isalnum() else " " if c in " \t\xa0\u2009\u202f\xad-‐‑–−_/" else c
        for c in text
    )
    for dot in re.finditer(r"\.", text):
        at = dot.start()
        initial = re.search(r"[A-Z]\Z", text[:at]) and not shape[:at].endswith("LL")
        if re.match("[0-9]", text[at + 1 :]) or (
            initial and shape[at + 1 : at + 2] == " " and re.match("[a-z]", text[at + 2 :])
        ):
            shape = f"{shape[:at]} {shape[at + 1 :]}"
    shape = re.sub(r"['’]L(?!L)", lambda m: "  " if fold(text[m.end() - 1]) == "s" else m[0], shape)
    shape = re.sub(r"['’]", " ", shape)
    for _ in range(2):
        shape = re.sub(r"(?<=L)[+#](?!L)", "L", shape)
    return [
        (
            "".join(map(fold, text[word.start() : word.end()])),
            *word.span(),
            len(re.findall("[A-Z]", text[word.start() : word.end()])),
            shape[: word.start()].rstrip(" ").endswith("L"),
        )
        for word in re.finditer("L+", shape)
    ]


@settings(max_examples=400)
@given(texts)
def test_tokens_equal_the_slow_version(texts):
    tokens = tokenize(texts)
    words = [tokens.vocabulary[word] for word in tokens.word]
    found = zip(tokens.text, words, tokens.start, tokens.end, tokens.capitals, tokens.joined, strict=True)
    assert list(found) == [(number, *word) for number, text in enumerate(texts) for word in slow_words(text)]
    assert tokens.key.tolist() == [word_key(word) for word in words]
    assert sorted(tokens.vocabulary) == sorted(set(words))


@given(texts)
def test_vocabulary_does_not_depend_on_the_order_of_texts(texts):
    assert tokenize(texts).vocabulary == tokenize(texts[::-1]).vocabulary


def test_similar_words_stay_apart():
    letters = "abλμ"
    words = [f"{a}xxxxxx{b}{c}xxxxxx{d}" for a in letters for b in letters for c in letters for d in letters]
    words += ["한국", "학교"]
    assert sorted(tokenize(words).vocabulary) == sorted(words)


def test_a_species_is_one_phrase_but_a_sentence_ends():
    assert tokenize(["in E. coli and vitamin C. Then"]).joined.tolist() == [False, *[True] * 5, False]


def test_phrase_keys_ignore_case_accents_hyphens_and_number():
    keys = phrase_keys(["Naïve Bayes classifiers", "naive-bayes classifier", "Bayes naive classifier", "…"])
    assert keys[0] == keys[1] != keys[2]
    assert keys[3] == 0


def test_phrase_keys_are_those_of_running_text():
    key = tokenize(["a decision tree"]).key
    assert np.array_equal(extend(key[1:2], key[2:]), phrase_keys(["decision trees"]))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("classes", "class"),
        ("boxes", "box"),
        ("ties", "tie"),
        ("virus", "virus"),
        ("statistics", "statistics"),
    ],
)
def test_singular(word, expected):
    assert singular(word) == expected
