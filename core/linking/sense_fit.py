"""How well an article's title, definition and categories match the papers that use its phrase."""

import numpy as np
from scipy.sparse import csr_array

from ..text.grouping import group, tally
from ..text.languages import is_among
from ..text.lemmas import RAREST, stop_words, zipf_frequencies
from ..text.tokens import Tokens, tokenize
from ..wikipedia.provider import Encyclopedia, Ids
from .classifiers import Features
from .disambiguation import Candidates
from .noun_phrases import NounPhrases
from .paper_samples import shares
from .places import Floats, last, position_in, ranges, relabel, take

SOURCES = ("title", "definition", "categories")
MEASURES = ("words", "names_phrase", "keyness", "in_papers", "missing_from_papers")
_MAX_LINKS_IN = 300
_COMMONEST_ZIPF = 6.5
# Added to counts and to sums of weights, so that a few words make weak evidence.
_PRIOR_USES, _PRIOR_WEIGHT = 0.3, 5


def title_features(phrases: NounPhrases, phrase: Ids, titles: list[str]) -> Features:
    """One row per pair of a phrase and a title. Case tells a plant's root from the program ROOT."""
    capitals, examples = phrases.tokens.capitals, take(phrases.examples, phrase)
    names = [title.partition(" (")[0] for title in titles]
    is_proper = np.array([name[1:] != name[1:].lower() for name in names], bool)
    words = np.array([name.count(" ") + name.count("-") + 1 for name in names])
    is_plain = (capitals[examples.first] <= 1) & (capitals[last(examples)] == 0)
    return {
        "has_bracket": np.array([title[-1:] == ")" for title in titles], bool),
        "title_is_longer": words > examples.length,
        "title_is_shorter": words < examples.length,
        "capitals_only_in_title": is_proper & is_plain,
        "capitals_only_in_papers": ~is_proper & (capitals[last(examples)] > 1),
    }


def text_features(
    phrases: NounPhrases, sample: csr_array, phrase: Ids, article: Ids, encyclopedia: Encyclopedia
) -> Features:
    """One row per pair of a phrase and an article. Rare words count most, and the phrase's own not at all."""
    tokens, size = phrases.tokens, len(phrase)
    described, row, word = _descriptions(article, encyclopedia)
    keys, key_of_word = group(tokens.vocabulary_keys)
    key = position_in(keys, described.vocabulary_keys)[word]
    examples = take(phrases.examples, phrase)
    own_keys = key_of_word[tokens.word[ranges(examples.first, examples.length)]]
    is_own = (
        position_in(np.sort(np.arange(size).repeat(examples.length) << 32 | own_keys), row % size << 32 | key)
        >= 0
    )
    pairs = row % size << 32 | word
    is_named = is_own | ((position_in(pairs[row < size], pairs) >= 0) & (row >= size))  # the title repeated

    frequencies = zipf_frequencies()
    zipf = np.array([frequencies.get(one, RAREST) for one in described.vocabulary])[word]
    weight = (_COMMONEST_ZIPF - zipf).clip(min=0.1) ** 2 * ~is_named
    uses = np.append(np.bincount(key_of_word, tokens.word_counts), 0)[key]
    keyness = np.log((uses + _PRIOR_USES) / (len(tokens.word) * 10 ** (zipf - 9) + _PRIOR_USES)).clip(-2, 4)
    share, is_used = np.zeros(len(row)), key >= 0
    holder, held = tokens.text_ranks.take(tokens.text), key_of_word.take(tokens.word)
    share[is_used] = shares(sample, holder, held, row[is_used] % size, key[is_used])

    def total(values: Floats) -> Floats:
        return np.bincount(row, values, len(SOURCES) * size).reshape(len(SOURCES), size).astype(float)

    weights = total(weight) + _PRIOR_WEIGHT
    measures = (
        np.log1p(total(1.0 - is_named)),
        total(1.0 * is_own) > 0,
        total(weight * keyness) / weights,
        np.sqrt(total(weight * share) / weights),
        total(weight * (share == 0)) / weights,
    )
    return {
        f"{source}_{name}": values
        for name, of_sources in zip(MEASURES, measures, strict=True)
        for source, values in zip(SOURCES, of_sources, strict=True)
    }


def _descriptions(article: Ids, encyclopedia: Encyclopedia) -> tuple[Tokens, Ids, Ids]:
    """The articles' texts, and the distinct pairs of a row and a content word. Each source has a block of rows."""
    size, parents = len(article), encyclopedia.categories(article)
    categories, category = group(parents.indices)
    described = tokenize(
        [*encyclopedia.titles(article), *encyclopedia.definitions(article), *encyclopedia.titles(categories)]
    )
    text = np.append(np.arange(2 * size), 2 * size + category)
    row = np.append(np.arange(2 * size), 2 * size + np.arange(size).repeat(np.diff(parents.indptr)))
    is_content = ~is_among(described, stop_words()) & (described.vocabulary_sizes > 2)
    content = np.flatnonzero(is_content.take(described.word))
    borders = np.searchsorted(described.text[content], np.arange(len(described.texts) + 1))
    sizes = np.diff(borders)[text]
    pairs = tally(row.repeat(sizes) << 32 | described.word[content[ranges(borders[text], sizes)]])[0]
    return described, pairs >> 32, pairs & 0xFFFFFFFF


def link_features(
    phrases: NounPhrases,
    sample: csr_array,
    asked: Candidates,
    context: Candidates,
    encyclopedia: Encyclopedia,
) -> Features:
    """How much of what a phrase's own papers mention is linked with its article, one way or the other."""
    tokens = phrases.tokens
    articles, column = group(context.article)
    sureness = np.bincount(
        column, np.exp(context.features["link_probability"]) * context.features["commonness"]
    ).clip(max=1)
    label = np.full(phrases.count, -1)
    label[context.phrase] = column
    places = relabel(phrases.places, label)
    size = len(asked.phrase)
    links = encyclopedia.links_in(asked.article, _MAX_LINKS_IN), encyclopedia.links_out(asked.article)
    ties = tally(
        np.concatenate([np.arange(size).repeat(np.diff(some.indptr)) << 32 | some.indices for some in links])
    )[0]
    row, page = ties >> 32, ties & 0xFFFFFFFF
    tie_counts, neighbour = np.bincount(row, minlength=size), position_in(articles, page)
    is_other = (neighbour >= 0) & (page != asked.article[row])
    row, neighbour = row[is_other], neighbour[is_other]
    share = shares(
        sample, tokens.text_ranks.take(tokens.text.take(places.first)), places.phrase, row, neighbour
    )
    everywhere = (np.bincount(column, phrases.papers[context.phrase]) / len(tokens.texts)).clip(max=1)[
        neighbour
    ]
    near, far = (np.bincount(row, values * sureness[neighbour], size) for values in (share, everywhere))
    return {
        "neighbours_in_papers": np.log(near + 0.02),
        "neighbours_lift": np.log((near + 0.05) / (far + 0.05)),
        "neighbours_met": np.log((np.bincount(row, share > 0, size) + 0.5) / (tie_counts + 5)),
    }
