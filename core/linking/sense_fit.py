"""How well an article's definition and categories match the words of the papers that use its phrase."""

import numpy as np
from scipy.sparse import csr_array

from ..text.grouping import group, tally
from ..text.languages import is_among
from ..text.lemmas import ordinariness, stop_words
from ..text.tokens import Tokens, tokenize
from ..wikipedia.provider import Encyclopedia, Ids
from .classifiers import Features
from .grammar import WordClass
from .noun_phrases import NounPhrases
from .places import Floats, last, position_in, ranges, take

_SAMPLED_PAPERS = 6
_COMMONEST_ZIPF = 6.5


def text_features(phrases: NounPhrases, phrase: Ids, article: Ids, encyclopedia: Encyclopedia) -> Features:
    """One row per pair of a phrase and an article. Rare words count most, and the phrase's own not at all."""
    tokens, size = phrases.tokens, len(phrase)
    parents = encyclopedia.categories(article)
    categories, category = group(parents.indices)
    titles = encyclopedia.titles(article)
    described = tokenize([*titles, *encyclopedia.definitions(article), *encyclopedia.titles(categories)])
    known, known_word = group(tokens.vocabulary_keys)
    # A row for each title, then one for each definition, then one for each article's categories.
    row, word = _words_by_row(
        described,
        np.append(np.arange(2 * size), 2 * size + category),
        np.append(np.ones(2 * size, int), np.diff(parents.indptr)),
    )
    in_papers = position_in(known, described.vocabulary_keys)[word]
    examples = take(phrases.examples, phrase)
    own = (
        np.repeat(np.arange(size), examples.length) << 32
        | known_word[tokens.word[ranges(examples.first, examples.length)]]
    )
    is_own = position_in(np.sort(own), row % size << 32 | in_papers) >= 0
    names_phrase = np.bincount(row[is_own], minlength=3 * size) > 0
    row, word, in_papers = row[~is_own], word[~is_own], in_papers[~is_own]

    zipf = np.fromiter(map(ordinariness, described.vocabulary), float, len(described.vocabulary))[word]
    weight = (_COMMONEST_ZIPF - zipf).clip(min=0.1) ** 2
    uses = np.append(np.bincount(known_word.take(tokens.word), minlength=len(known)), 0)[in_papers]
    keyness = np.log((uses + 0.3) / (len(tokens.word) * 10 ** (zipf - 9) + 0.3)).clip(-2, 4)
    share = _share_of_papers(phrases, known_word, phrase[row % size], in_papers)
    totals = np.bincount(row, weight, 3 * size)
    measures = {
        "words": np.log1p(np.bincount(row, minlength=3 * size)),
        "names_phrase": names_phrase,
        "keyness": np.bincount(row, weight * keyness, 3 * size) / (totals + 5),
        "in_papers": np.sqrt(np.bincount(row, weight * share, 3 * size) / (totals + 5)),
        "missing_from_papers": np.bincount(row, weight * (share == 0), 3 * size) / (totals + 5),
    }
    return {
        f"{source}_{name}": part
        for name, values in measures.items()
        for source, part in zip(("title", "definition", "categories"), np.split(values, 3), strict=True)
    } | _case_features(titles, tokens.capitals[examples.first], tokens.capitals[last(examples)])


def _case_features(titles: list[str], first_capitals: Ids, last_capitals: Ids) -> Features:
    """Plants have roots and physicists have ROOT. Songs and firms are capitalised too."""
    bare = [title.partition(" (")[0] for title in titles]
    is_proper = np.array([name[1:] != name[1:].lower() for name in bare], bool)
    is_plain = (first_capitals <= 1) & (last_capitals == 0)
    return {
        "has_bracket": np.array([title[-1:] == ")" for title in titles], bool),
        "capitals_only_in_title": is_proper & is_plain,
        "capitals_only_in_papers": ~is_proper & (last_capitals > 1),
    }


def _words_by_row(described: Tokens, texts: Ids, texts_per_row: Ids) -> tuple[Ids, Ids]:
    """The distinct pairs of a row and a word, other than a stop word, in one of that row's texts."""
    is_content = ~is_among(described, stop_words()) & (described.vocabulary_sizes > 2)
    content = np.flatnonzero(is_content.take(described.word))
    borders = np.searchsorted(described.text[content], np.arange(len(described.texts) + 1))
    sizes = np.diff(borders)[texts]
    row = np.arange(len(texts_per_row)).repeat(texts_per_row).repeat(sizes)
    pairs = tally(row << 32 | described.word[content[ranges(borders[texts], sizes)]])[0]
    return pairs >> 32, pairs & 0xFFFFFFFF


def _share_of_papers(phrases: NounPhrases, known_word: Ids, phrase: Ids, word: Ids) -> Floats:
    """For each pair, the share of a sample of the phrase's papers that have the word, which may be -1."""
    tokens, ranks = phrases.tokens, phrases.tokens.text_ranks
    is_asked = np.bincount(phrase, minlength=phrases.count) > 0
    places = take(phrases.places, is_asked.take(phrases.places.phrase))
    users = tally(places.phrase.astype(np.int64) << 32 | ranks.take(tokens.text.take(places.first)))[0]
    counts = np.bincount(users >> 32, minlength=phrases.count)
    sizes = counts.clip(max=_SAMPLED_PAPERS)[phrase] * (word >= 0)
    paper = users[ranges((counts.cumsum() - counts)[phrase], sizes)] & 0xFFFFFFFF
    if not len(paper):
        return np.zeros(len(phrase))
    content = np.flatnonzero(phrases.grammar.word_class > WordClass.STOP)
    pairs = tally(ranks.take(tokens.text.take(content)) << 32 | known_word.take(tokens.word.take(content)))[0]
    borders = pairs.searchsorted(np.arange(len(ranks) + 1) << 32)
    has_word = csr_array(
        (np.ones(len(pairs), bool), pairs & 0xFFFFFFFF, borders), (len(ranks), len(known_word))
    )
    found = has_word[paper, word.repeat(sizes)]
    return np.bincount(np.arange(len(phrase)).repeat(sizes), found, len(phrase)) / sizes.clip(min=1)
