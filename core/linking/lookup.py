"""What to ask live Wikipedia about a collection. A local index has everything at hand.

Without a contact address Wikipedia answers ten requests a minute, of 50 titles each. So only the names
that can reach a map are looked up. Nothing else from the texts leaves the computer.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from ..papers.paper import Paper
from ..progress import Progress, silent
from ..text.lemmas import is_stop_word, name_key, ordinariness, plain, words_of
from ..text.tokens import Tokens
from ..text.words import singular
from ..wikipedia.encyclopedia import ArrayEncyclopedia
from ..wikipedia.pages import CATEGORY, normal_title
from ..wikipedia.provider import Encyclopedia, Provider
from .terms import ranked_terms
lazy from ..wikipedia.live.excerpt import Excerpt

LOOKING_UP = "Looking up the topics in Wikipedia"
_MAX_WORDS = 5
_NAMES_CONSIDERED = 1000
_LISTINGS_READ, _ARTICLES_READ = 35, 15
_PAPERS_THAT_MAKE_A_TITLE_A_TERM = 4
"""A paper's whole title, such as "Random forests", is sent only if this many papers use the phrase."""
_SHARE_OF_FAMILIAR_WORD = 1 / 30
_MIN_FAMILIARITY = 0.15
_MIN_PAPERS_TO_JUDGE = 20
_CHANCE_OF_A_GUESS = 0.3
_ORDINARY_ZIPF = 3.5
_SENTENCE_END = re.compile(r"[.!?](?!\w)|\n")


def planned_requests(paper_count: int) -> int:
    """Those of `look_up`, and one for the definitions of the summary's topics."""
    return 9 * _scale(paper_count) + 1


def look_up(
    provider: Provider, papers: Sequence[Paper], tokens: Tokens, query: str = "", progress: Progress = silent
) -> Encyclopedia:
    """An encyclopedia that knows what is needed to link these papers and build their graph."""
    provider.admit(paper.text for paper in papers)
    excerpt = provider.facts(progress)
    if isinstance(excerpt, ArrayEncyclopedia):
        return excerpt
    scale = _scale(len(papers))
    excerpt.plan(LOOKING_UP, planned_requests(len(papers)))
    names = _sendable(ranked_terms(tokens, query)[: _NAMES_CONSIDERED * scale], papers)
    words = _WordUse(tokens)
    excerpt.look_up(chain(names, _other_spellings(names, words)), 4 * scale)
    excerpt.read(_pages_with_senses(excerpt, names, words, scale), scale)
    excerpt.look_up(_further_titles(excerpt, names, words), scale)
    titles = chain(_with_rivals(excerpt, names), excerpt.most_linked())
    excerpt.read(_articles_of_the_field(excerpt, titles, words), scale)
    excerpt.look_up(_further_titles(excerpt, names, words), scale)
    namesakes = _namesakes(excerpt, words)
    excerpt.look_up(_commonest_categories(excerpt, namesakes), scale)
    return excerpt.encyclopedia(without=namesakes)


class _WordUse:
    """How a collection uses single words."""

    def __init__(self, tokens: Tokens) -> None:
        size = len(tokens.vocabulary)
        pairs = np.unique(tokens.text.astype(np.int64) * size + tokens.word)
        self.paper_count = len(tokens.texts)
        self._papers: Counter[str] = Counter()
        for word, count in zip(tokens.vocabulary, np.bincount(pairs % max(size, 1)).tolist(), strict=False):
            self._papers[singular(word)] += count
        capitalised = np.bincount(tokens.word, np.where(tokens.capitals > 0, 1, -1) * tokens.joined, size) > 0
        self._capitalised = {tokens.vocabulary[word] for word in np.flatnonzero(capitalised).tolist()}

    def familiarity(self, description: str, name: str) -> float | None:
        """From 0 to 1: how far a description is in the papers' words. None if it only repeats the name."""
        words = sorted(set(_content(re.sub("[()]", " ", description))) - set(_content(name)))
        enough = max(self.paper_count * _SHARE_OF_FAMILIAR_WORD, 1)
        return sum(min(self._papers[word] / enough, 1) for word in words) / len(words) if words else None

    def is_proper_name(self, word: str) -> bool:
        return plain(word) in self._capitalised and ordinariness(word) < _ORDINARY_ZIPF


def _scale(paper_count: int) -> int:
    """Larger collections have more topics, and get up to three times the requests."""
    return 1 + (paper_count > 250) + (paper_count > 1000)


def _sendable(names: Iterable[str], papers: Sequence[Paper]) -> list[str]:
    """The names as titles, without any that is long or would give away a whole sentence."""
    sentences = chain.from_iterable(_SENTENCE_END.split(paper.text) for paper in papers)
    short = {_content(sentence) for sentence in sentences if sentence.count(" ") <= 2 * _MAX_WORDS}

    def is_sentence(name: str) -> bool:
        if len(_content(name)) < 2 or _content(name) not in short:
            return False
        lowered = name.lower()
        return sum(lowered in paper.text.lower() for paper in papers) < _PAPERS_THAT_MAKE_A_TITLE_A_TERM

    return [normal_title(name) for name in names if len(name.split()) <= _MAX_WORDS and not is_sentence(name)]


def _content(text: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in words_of(text) if not is_stop_word(word))


def _other_spellings(names: Iterable[str], words: _WordUse) -> Iterator[str]:
    """Titles are case-sensitive, and as a rule singular and in lower case, except for proper names."""

    def recased(word: re.Match[str]) -> str:
        is_acronym = word[0][1:] != word[0][1:].lower()
        return (
            word[0] if is_acronym else word[0].title() if words.is_proper_name(word[0]) else word[0].lower()
        )

    for name in names:
        spelling = re.sub(r"[^\W\d_]{2,}", recased, name)
        yield normal_title(re.sub(r"\b[a-z]+$", lambda word: singular(word[0]), spelling))
        yield normal_title(spelling.replace("-", " "))


def _namesakes(excerpt: Excerpt, words: _WordUse) -> set[str]:
    """Articles that share only their title with a term. Wikipedia has a song or a film for most phrases.

    They are described in words that the papers do not use, and none of the field's articles links to them.
    """
    if words.paper_count < _MIN_PAPERS_TO_JUDGE:
        return set()
    pages = {page.title: page for page in excerpt.pages.values() if page and not page.is_disambiguation}
    linked = {target for title in excerpt.prose if title in pages for target in excerpt.targets(title)}
    namesakes = set()
    for title in pages.keys() - linked:
        categories = (category.removeprefix(CATEGORY) for category in pages[title].categories)
        familiarity = words.familiarity(" ".join([title, pages[title].description, *categories]), title)
        if familiarity is not None and familiarity < _MIN_FAMILIARITY:
            namesakes.add(title)
    return namesakes


def _articles_of_the_field(excerpt: Excerpt, titles: Iterable[str], words: _WordUse) -> list[str]:
    """Their links show what the field means by a word: "clustering" leads to Cluster analysis."""
    namesakes = _namesakes(excerpt, words)
    return [title for title in excerpt.articles(titles) if title not in namesakes]


def _with_rivals(excerpt: Excerpt, names: Sequence[str]) -> Iterator[str]:
    """Each name and its senses with a bracket, so that the linker knows as much about one as about another."""
    senses = defaultdict(list)
    for title in sorted(excerpt.pages):
        senses[name_key(title)].append(title)
    return chain.from_iterable((name, *senses[name_key(name)]) for name in names)


def _pages_with_senses(excerpt: Excerpt, names: Sequence[str], words: _WordUse, scale: int) -> list[str]:
    """Disambiguation pages, then the articles of terms of several words, which are seldom ambiguous.

    The articles come last because a few long ones can fill a request.
    """
    listings = list(dict.fromkeys(_disambiguation_pages(excerpt, names)))
    spelled = (title for name in names if " " in name for title in (name, *_other_spellings([name], words)))
    articles = _articles_of_the_field(excerpt, spelled, words)
    return listings[: _LISTINGS_READ * scale] + articles[: _ARTICLES_READ * scale]


def _disambiguation_pages(excerpt: Excerpt, names: Sequence[str]) -> Iterator[str]:
    for name in names:
        page = excerpt.pages.get(name)
        if page and page.is_disambiguation:
            yield page.title
        elif page and " " not in name:  # its article may be on another sense, as Transformer is
            yield f"{name} (disambiguation)"


def _further_titles(excerpt: Excerpt, names: Sequence[str], words: _WordUse) -> list[str]:
    """Other senses and other spellings of the names, and the names not yet tried.

    They are ranked by the chance that a title is the right article, over the rank of its name.
    """
    rank = {name_key(name): position for position, name in reversed(list(enumerate(names)))}
    namesakes = _namesakes(excerpt, words)
    chances: list[tuple[str, int, float]] = []
    for position, name in enumerate(names):
        if name not in excerpt.pages:
            chances.append((name, position, _CHANCE_OF_A_GUESS))
        elif not (page := excerpt.pages[name]) or page.title in namesakes:
            chances += [
                (spelling, position, _CHANCE_OF_A_GUESS) for spelling in _other_spellings([name], words)
            ]
    for title, prose in excerpt.prose.items():
        page = excerpt.pages.get(title)
        is_listing = page is None or page.is_disambiguation
        for target, start, end in zip(prose.targets, prose.starts, prose.ends, strict=True):
            if (position := rank.get(name_key(title if is_listing else prose.text[start:end]), -1)) < 0:
                continue
            line = prose.text[start:].partition("\n")[0]
            chance = (words.familiarity(f"{target} {line}", title) or 0) ** 2 if is_listing else 1
            chances.append((normal_title(target), position, chance))
    promise: dict[str, float] = {}
    for title, position, chance in chances:
        promise[title] = max(promise.get(title, 0), chance / (position + 10))
    return sorted((title for title in promise if promise[title]), key=lambda title: (-promise[title], title))


def _commonest_categories(excerpt: Excerpt, namesakes: set[str]) -> list[str]:
    """Looking a category up gives its parents."""
    pages = {page for page in excerpt.pages.values() if page and not page.is_disambiguation}
    counts = Counter(
        category for page in pages if page.title not in namesakes for category in page.categories
    )
    return sorted(counts, key=lambda category: (-counts[category], category))
