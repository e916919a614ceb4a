"""Fitting and validating the models that find an own topic's papers, on groups that people made."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from ..analysis.boolean_search import Mask
from ..analysis.topic_matching import (
    CandidatePapers,
    Features,
    MembershipModel,
    NameUse,
    TermIndex,
    candidates,
)
from ..linking.linker import prepare
from ..papers.paper import Paper
from ..themes.space import build_space

CUT_OFFS = (0.1, 0.125, 0.15, 0.175, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)
GROUPS_FITTED, GROUPS_SCORED = 29, 14
"""So many of each collection's largest groups."""
EXAMPLE_COUNTS = (1, 2, 3, 5)


@dataclass(frozen=True)
class Case:
    """One group, as a user might ask for it."""

    collection: str
    rank: int
    """Its place among the groups of its collection, largest first."""
    is_named: bool
    is_attempted: bool
    """False where the product would say that nothing matches."""
    candidates: CandidatePapers
    is_member: Mask
    """For every paper of the collection."""

    @property
    def source(self) -> str:
        return self.collection.split("-")[0]

    def f_scores(self, model: MembershipModel, cut_offs: Sequence[float], beta: float = 1) -> list[float]:
        """The agreement with the group at each cut-off. The examples, which are given, do not count."""
        found, is_open = self.candidates, ~self.candidates.is_example
        chances = found.relative_chances(model)[is_open] * self.is_attempted
        is_right, size = self.is_member[found.papers][is_open], self.is_member.sum() - (~is_open).sum()
        taken = [chances > cut for cut in cut_offs]
        return [(1 + beta**2) * is_right[some].sum() / (some.sum() + beta**2 * size) for some in taken]


def read_cases(folder: Path) -> dict[str, list[Case]]:
    """The cases for each model. Examples come with the group's name, and again without."""
    cases: dict[str, list[Case]] = {"name": [], "examples": []}
    random = np.random.default_rng(0)
    for path in sorted(folder.glob("*.json")):
        stored = json.loads(path.read_bytes())
        papers = tuple(Paper((str(one["id"]),), one["title"], one["abstract"]) for one in stored["papers"])
        index = TermIndex(papers, build_space(prepare(papers)))
        groups = [group for group in stored["groups"] if 4 <= len(group["papers"]) <= 0.6 * len(papers)]
        groups.sort(key=lambda group: (-len(group["papers"]), group["name"]))
        for rank, group in enumerate(groups[:GROUPS_FITTED]):
            is_member = np.isin([paper.id for paper in papers], list(map(str, group["papers"])))
            name, blank = NameUse.of(index, group["name"]), NameUse.of(index, "")
            by_name = candidates(index, name, np.zeros(0, np.intp))
            cases["name"].append(Case(path.stem, rank, True, name.is_subject, by_name, is_member))
            count = min(EXAMPLE_COUNTS[rank % len(EXAMPLE_COUNTS)], int(is_member.sum()) // 2)
            examples = random.choice(np.flatnonzero(is_member), count, replace=False)
            for is_named in (True, False):
                found = candidates(index, name if is_named and name.is_subject else blank, examples)
                cases["examples"].append(Case(path.stem, rank, is_named, True, found, is_member))
    return cases


def fit(cases: Sequence[Case]) -> MembershipModel:
    attempted = [case for case in cases if case.is_attempted]
    first = _regression(attempted, lambda found: found.features)
    model = MembershipModel(first, _regression(attempted, lambda found: found.with_feedback(first)), 0)
    # Whoever chooses papers wants close ones: precision counts double, and the rest are offered as doubtful.
    beta = 0.5 if cases[0].candidates.is_example.any() else 1
    scores = _by_collection(cases, lambda case: case.f_scores(model, CUT_OFFS, beta))
    return replace(model, cut_off=CUT_OFFS[np.mean(list(scores.values()), axis=0).argmax()])


def held_out_models(cases: Sequence[Case]) -> dict[str, MembershipModel]:
    """For each source, the weights and the cut-off that the other sources give."""
    sources = sorted({case.source for case in cases})
    return {source: fit([case for case in cases if case.source != source]) for source in sources}


def scores(cases: Sequence[Case], models: Mapping[str, MembershipModel]) -> dict[str, float]:
    """Each collection's mean F1, by the model for its source."""
    means = _by_collection(
        cases, lambda case: case.f_scores(models[case.source], [models[case.source].cut_off])
    )
    return {collection: mean for collection, (mean,) in means.items()}


def _by_collection(cases: Sequence[Case], score: Callable[[Case], list[float]]) -> dict[str, list[float]]:
    rows: dict[str, list[list[float]]] = {}
    for case in cases:
        if case.rank < GROUPS_SCORED:
            rows.setdefault(case.collection, []).append(score(case))
    return {collection: np.mean(found, axis=0).tolist() for collection, found in rows.items()}


def _regression(
    cases: Sequence[Case], features_of: Callable[[CandidatePapers], Features]
) -> dict[str, float]:
    """Each collection counts alike, and a large group not much more than a small one."""
    rows, labels, weights = [], [], []
    collections = [case.collection for case in cases]
    for case in cases:
        features, is_open = features_of(case.candidates), ~case.candidates.is_example
        rows.append(np.column_stack(list(features.values()))[is_open])
        labels.append(case.is_member[case.candidates.papers][is_open])
        weight = 1000 / np.sqrt(case.is_member.sum() * len(is_open)) / collections.count(case.collection)
        weights.append(np.full(is_open.sum(), weight))
    fitted = LogisticRegression(solver="newton-cholesky")
    fitted.fit(np.vstack(rows), np.concatenate(labels), np.concatenate(weights))
    named = {**dict(zip(features, fitted.coef_[0], strict=True)), "intercept": fitted.intercept_[0]}
    return {name: round(float(weight), 4) for name, weight in named.items()}
