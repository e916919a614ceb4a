"""What to ask live Wikipedia about a collection. A local index has everything at hand.

Without a contact address Wikipedia answers ten requests a minute, of 50 titles each. So only the names
that can reach a map are looked up. Nothing else from the texts leaves the computer.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from ..papers.paper import Paper
from ..progress import Progress, silent
from ..text.lemmas import is_stop_word, name_key, noun_key, words_of
from ..text.tokens import Tokens
from ..wikipedia.encyclopedia import ArrayEncyclopedia
from ..wikipedia.pages import normal_title
from ..wikipedia.provider import Encyclopedia, Provider
from .terms import ranked_terms

if TYPE_CHECKING:
    from ..wikipedia.live.excerpt import Excerpt

LOOKING_UP = "Looking up the topics in Wikipedia"
MOST_WORDS = 5
_TITLES_PER_REQUEST = 50
_ARTICLES_READ = 15
_PAPERS_THAT_MAKE_A_TITLE_A_TERM = 4
"""A paper's whole title, such as "Random forests", is sent only if this many papers use the phrase."""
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
    names = _sendable(ranked_terms(tokens, query)[: 20 * scale * _TITLES_PER_REQUEST], papers)
    excerpt.look_up(names, 5 * scale)
    excerpt.read(_pages_with_senses(excerpt, names, scale), scale)
    excerpt.look_up(_second_tries(excerpt, names, _word_shares(tokens)), 2 * scale)
    excerpt.look_up(_commonest_categories(excerpt), scale)
    return excerpt.encyclopedia()


def _scale(paper_count: int) -> int:
    """Larger collections have more topics, and get up to three times the requests."""
    return 1 + (paper_count > 250) + (paper_count > 1000)


def _sendable(names: Iterable[str], papers: Sequence[Paper]) -> list[str]:
    """The names as titles, without any that is long or would give away a whole sentence."""
    sentences = chain.from_iterable(_SENTENCE_END.split(paper.text) for paper in papers)
    short = {_content(sentence) for sentence in sentences if sentence.count(" ") <= 2 * MOST_WORDS}

    def is_sentence(name: str) -> bool:
        if len(_content(name)) < 2 or _content(name) not in short:
            return False
        lowered = name.lower()
        return sum(lowered in paper.text.lower() for paper in papers) < _PAPERS_THAT_MAKE_A_TITLE_A_TERM

    return [normal_title(name) for name in names if len(name.split()) <= MOST_WORDS and not is_sentence(name)]


def _content(text: str) -> tuple[str, ...]:
    return tuple(noun_key(word) for word in words_of(text) if not is_stop_word(word))


def _pages_with_senses(excerpt: "Excerpt", names: Sequence[str], scale: int) -> Iterator[str]:
    """The field's leading articles, whose links show what it means by a word, and disambiguation pages."""
    yield from excerpt.articles(name for name in names if " " in name)[: _ARTICLES_READ * scale]
    for name in names:
        page = excerpt.pages.get(name)
        if page and page.is_disambiguation:
            yield page.title
        elif page and " " not in name:  # its article may be on another sense, as Transformer is
            yield f"{name} (disambiguation)"


def _second_tries(excerpt: "Excerpt", names: Sequence[str], shares: dict[str, float]) -> list[str]:
    """Other senses and other spellings of the names, and the names not yet tried. Likeliest first."""
    rank = {name_key(name): position for position, name in reversed(list(enumerate(names)))}
    chances: list[tuple[str, int, float]] = []
    for position, name in enumerate(names):
        if name not in excerpt.pages:
            chances.append((name, position, 0.3))
        elif excerpt.pages[name] is None:
            chances += [(spelling, position, 0.1) for spelling in _other_spellings(name)]
    for title, prose in excerpt.prose.items():
        page = excerpt.pages.get(title)
        is_listing = page is None or page.is_disambiguation
        for target, start, end in zip(prose.targets, prose.starts, prose.ends, strict=True):
            if (position := rank.get(name_key(title if is_listing else prose.text[start:end]), -1)) < 0:
                continue
            line = prose.text[start:].partition("\n")[0]
            chance = _familiarity(f"{target} {line}", title, shares) if is_listing else 1
            chances.append((normal_title(target), position, chance))
    promise: dict[str, float] = {}
    for title, position, chance in chances:
        promise[title] = max(promise.get(title, 0), chance / (position + 10))
    return sorted((title for title in promise if promise[title]), key=lambda title: (-promise[title], title))


def _other_spellings(name: str) -> set[str]:
    """Titles are case-sensitive, and a redirect does not exist for every spelling."""
    hyphenated = name.replace("-", " ") if "-" in name else name.replace(" ", "-", name.count(" ") > 1)
    return {name.capitalize(), hyphenated, name.removesuffix("s")} - {name}


def _word_shares(tokens: Tokens) -> dict[str, float]:
    """For each word, the share of the papers that use it."""
    size = len(tokens.vocabulary)
    papers = np.bincount(np.unique(tokens.text.astype(np.int64) * size + tokens.word) % max(size, 1))
    shares: Counter[str] = Counter()
    for word, count in zip(tokens.vocabulary, papers.tolist(), strict=False):
        shares[noun_key(word)] += count
    return {word: count / len(tokens.texts) for word, count in shares.items()}


def _familiarity(description: str, name: str, shares: dict[str, float]) -> float:
    """From 0 to 1: how far a sense is described in the papers' words. One paper in twenty counts fully."""
    words = sorted(set(_content(re.sub("[()]", " ", description))) - set(_content(name)))
    return (sum(min(20 * shares.get(word, 0), 1) for word in words) / (len(words) + 1)) ** 2


def _commonest_categories(excerpt: "Excerpt") -> list[str]:
    """Looking a category up gives its parents."""
    articles = {page for page in excerpt.pages.values() if page and not page.is_disambiguation}
    counts = Counter(category for page in articles for category in page.categories)
    return sorted(counts, key=lambda category: (-counts[category], category))
