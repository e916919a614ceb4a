"""What one paper is told, and the filter that takes a ranking there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..graph.topic_graph import Topic
from ..papers.paper import Paper
from .texts import Texts
from .wording import Wording, telling_roots
from .worth import is_worth_suggesting

_LEAST_SCORE = 0.03


@dataclass(frozen=True)
class Suggestion:
    title: str
    score: float


@dataclass(frozen=True)
class Evidence:
    because: tuple[str, ...]
    """The paper's own topics that led to a suggestion, the strongest first."""
    similar: tuple[Paper, ...]
    """The closest documents that discuss it."""
    support: int
    """How many documents of the background discuss it."""


@dataclass(frozen=True)
class Advice:
    paper: Paper
    present: tuple[str, ...]
    missing: tuple[Suggestion, ...] = ()
    """Best first."""
    unlinked: tuple[Suggestion, ...] = ()
    """Topics that would be suggested, but that the text names although they were not linked."""
    note: str = ""
    """Why nothing is suggested."""
    evidence: tuple[Evidence, ...] = ()
    """For each missing topic, where that was asked for."""


def filtered(
    texts: Texts, position: int, ranked: Iterable[Suggestion], top: int, topic: Callable[[str], Topic]
) -> Advice:
    """The first suggestions that are new to a paper. A record that came linked loses only what it names."""
    paper, present = texts.corpus.papers[position], tuple(texts.corpus.topics_of(position))
    came_linked = paper.topics is not None
    wording = Wording(texts.tokens, range(position, position + 1), () if came_linked else present)
    missing: dict[object, Suggestion] = {}
    unlinked = []
    for suggestion in ranked:
        title = suggestion.title
        if len(missing) == top or (suggestion.score < _LEAST_SCORE and not came_linked):
            break
        if title in present or not (came_linked or is_worth_suggesting(title)):
            continue
        if title in texts.named[position]:
            unlinked.append(suggestion)
        elif came_linked:
            missing[title] = suggestion
        elif not wording.covers(roots := telling_roots(title, topic(title).kind == "phrase")):
            missing.setdefault(roots, suggestion)
    note = "" if missing else "Nothing stands out: the documents most like this one add no topic to it."
    return Advice(paper, present, tuple(missing.values()), tuple(unlinked), note)
