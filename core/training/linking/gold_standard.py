"""Scoring the linker against abstracts whose articles are known."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import TopicScopeError
from ...linking.classifiers import Weights
from ...linking.linker import link, prepare
from ...papers.paper import Paper
from ...wikipedia.index import LocalIndex


@dataclass(frozen=True)
class Score:
    """Counts of pairs of a paper and an article."""

    right: int
    found: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)


def read_gold(path: Path) -> dict[str, list[Paper]]:
    """The papers of each field, with the right articles as their `topics`."""
    fields: dict[str, list[Paper]] = {}
    try:
        for number, record in enumerate(map(json.loads, filter(bytes.strip, path.read_bytes().splitlines()))):
            paper = Paper(
                (str(number),), record.get("title", ""), record["abstract"], topics=tuple(record["gold"])
            )
            fields.setdefault(record["field"], []).append(paper)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise TopicScopeError(
            f"Could not read {path}: {error}. Give JSON Lines with the keys field, abstract and gold."
        ) from error
    return fields


def score_collection(labelled: Sequence[Paper], index: LocalIndex, weights: Weights) -> Score:
    """Link the papers as one collection. Titles must be equal, and phrase topics are not scored."""
    papers = [replace(paper, topics=None) for paper in labelled]
    tokens = prepare(papers)
    links = link(papers, tokens, index.tables, weights=weights)
    found = {
        (number, mention.title)
        for number in range(len(papers))
        for mention in links.mentions(number)
        if mention.kind == "article"
    }
    wanted = {(number, title) for number, paper in enumerate(labelled) for title in paper.topics or ()}
    return Score(len(found & wanted), len(found), len(wanted))


def micro_average(scores: Sequence[Score]) -> Score:
    return Score(sum(s.right for s in scores), sum(s.found for s in scores), sum(s.wanted for s in scores))
