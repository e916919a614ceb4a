"""Which of a topic's papers to read first."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..papers.paper import Paper
from ..summary.topic_map import TopicMap

Positions = NDArray[np.integer]
"""Papers, by their positions in a map."""

READ_FIRST = 5

# After an article or at the start of a clause, so that "code review" and "product reviews" do not count.
_REVIEW_TITLE = re.compile(
    r"(?:^|[:.?–—] |\ban? (?:[\w-]+,? ){0,3})(?:review|overview|tutorial|primer)"
    r"(?: (?:of|on|and|with)\b(?!.* (?:shared task|track)\b)|\W*$|:)"
    r"|\b(?:systematic|literature|scoping|narrative|umbrella) reviews?\b|meta-?analys[ie]s|\bmapping study"
)
_REVIEW_ABSTRACT = re.compile(
    r"\b(?:this|the present|our) (?:(?:brief|short|systematic|narrative|scoping|literature) )?(?:review|overview)\b"
    r"|\b(?:we|(?:this|the) (?:paper|article|chapter)) (?:will |briefly |critically |systematically )?"
    r"(?:review|survey)s? (?!of)|\b(?:is|are) reviewed\b"
)
_SURVEY_TITLE = re.compile(r"(?:^|: |\ban? (?:[\w-]+ ){0,2})survey(?: (?:of|on|and)\b|\W*$)")
_FIELD_SURVEY = re.compile(
    r"respondent|questionnaire|participants|patients|interview|response rate|telescope|redshift|\bsampled?\b"
)


def is_review(paper: Paper) -> bool:
    """Whether its source calls it a review, or its title or abstract does.

    >>> [is_review(Paper(("1",), title)) for title in ("Bees: a short review", "Bots in code review")]
    [True, False]
    """
    if paper.work_type == "review":
        return True
    title, abstract = paper.title.lower(), paper.abstract.lower()
    return bool(
        _REVIEW_TITLE.search(title)
        or (_SURVEY_TITLE.search(title) and not _FIELD_SURVEY.search(abstract))
        # Looking for the words first spares most abstracts the slow pattern.
        or (("view" in abstract or "survey" in abstract) and _REVIEW_ABSTRACT.search(abstract))
    )


class Recommendation(NamedTuple):
    paper: int
    reason: str


class ReadingOrder:
    """The papers of a map's topics in order of use. No order depends on that of the input."""

    def __init__(self, topic_map: TopicMap) -> None:
        self._papers, self._graph, self._space = topic_map.papers, topic_map.graph, topic_map.space
        self._ranked: dict[int, Positions] = {}

    def ranked(self, topic: int) -> Positions:
        """A topic's papers, those most like its centre first."""
        if topic not in self._ranked:
            papers = self.by_title(self._graph.papers_of(topic))
            centrality = self._space.of(papers).centrality(np.arange(len(papers)))
            self._ranked[topic] = papers[np.argsort(-centrality.round(4), kind="stable")]
        return self._ranked[topic]

    def by_title(self, papers: Positions) -> Positions:
        return papers[np.argsort(self._alphabetical[papers])]

    def read_first(self, topic: int) -> list[Recommendation]:
        """Up to five papers, none of them retracted. A paper that wins twice has both reasons."""
        ranked = self.ranked(topic)
        sound = ranked[~self._is_retracted[ranked]]
        # A review at the edge of a large topic is a review of something else.
        central = sound[: np.clip(len(sound) // 2, 20, 500)].tolist()
        reasons: dict[int, list[str]] = {}
        for reason, paper in (
            ("review", next((paper for paper in central if is_review(self._papers[paper])), None)),
            ("most typical", central[0] if central else None),
            ("most cited", _highest(sound, self.citations)),
            ("newest", _highest(sound, self.years)),
        ):
            if paper is not None:
                reasons.setdefault(paper, []).append(reason)
        for paper in central[:READ_FIRST]:
            if len(reasons) < READ_FIRST:
                reasons.setdefault(paper, ["typical"])
        return [Recommendation(paper, ", ".join(said).capitalize()) for paper, said in reasons.items()]

    @cached_property
    def years(self) -> NDArray[np.int64]:
        """Of every paper, or 0 where it is unknown."""
        return np.array([paper.year or 0 for paper in self._papers], np.int64)

    @cached_property
    def citations(self) -> NDArray[np.int64]:
        return np.array([paper.citations or 0 for paper in self._papers], np.int64)

    @cached_property
    def _is_retracted(self) -> NDArray[np.bool_]:
        return np.array([paper.retracted for paper in self._papers], bool)

    @cached_property
    def _alphabetical(self) -> Positions:
        texts = [(paper.title, paper.abstract, paper.id) for paper in self._papers]
        return np.argsort(sorted(range(len(texts)), key=texts.__getitem__))


def _highest(papers: Positions, values: NDArray[np.int64]) -> int | None:
    """The first paper with the highest value, or None if no value is known."""
    return int(papers[values[papers].argmax()]) if values[papers].any() else None


def years_in_words(years: NDArray[np.int64]) -> str:
    """The span of some papers' years, where 0 is unknown.

    >>> years_in_words(np.array([1998, 2004, 2009, 2010, 2010, 0]))
    '1998–2010, median 2009'
    """
    known = np.sort(years[years > 0])
    if not len(known) or known[0] == known[-1]:
        return str(known[0]) if len(known) else ""
    is_long = len(known) >= 5 and known[-1] - known[0] > 2
    return f"{known[0]}–{known[-1]}" + (f", median {known[len(known) // 2]}" if is_long else "")
