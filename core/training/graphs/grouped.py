"""Collections whose papers people sorted into named groups."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...errors import TopicScopeError
from ...papers.paper import Paper
from ...themes.groups import Sets

MIN_GROUP_SIZE = 4
MAX_GROUP_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class Grouped:
    name: str
    query: str
    papers: tuple[Paper, ...]
    group_names: tuple[str, ...]
    groups: Sets
    """Shape (groups, papers), largest first."""

    @property
    def source(self) -> str:
        """Collections of one source were grouped alike and may share papers, so they are held out together."""
        return self.name.partition("-")[0]


def read_grouped(folder: Path) -> list[Grouped]:
    """Each file has `query`, `papers`, and `groups` with a `name` and the ids of their `papers`."""
    paths = sorted(folder.glob("*.json"))
    if not paths:
        raise TopicScopeError(f"{folder} has no JSON files. Give a folder of grouped collections.")
    return [_grouped(path) for path in paths]


def _grouped(path: Path) -> Grouped:
    try:
        data = json.loads(path.read_bytes())
        papers = tuple(Paper((str(p["id"]),), p["title"] or "", p["abstract"] or "") for p in data["papers"])
        fitting = [
            g for g in data["groups"] if MIN_GROUP_SIZE <= len(g["papers"]) <= MAX_GROUP_SHARE * len(papers)
        ]
        fitting.sort(key=lambda group: (-len(group["papers"]), group["name"]))
        ids = [paper.id for paper in papers]
        groups = np.array([np.isin(ids, list(map(str, group["papers"]))) for group in fitting])
        return Grouped(path.stem, data["query"], papers, tuple(group["name"] for group in fitting), groups)
    except (ValueError, KeyError, TypeError) as error:
        raise TopicScopeError(
            f'{path.name} needs "query", "papers" and "groups". Correct it, or remove it.'
        ) from error
