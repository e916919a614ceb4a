"""Why a topic was chosen, in words for a researcher."""

from collections.abc import Sequence

import numpy as np

from ..graph.topic_graph import PROMINENCE_WEIGHT, TopicGraph
from .features import default_features, new_papers
from .growing_state import GraphFacts, State
from .model import Model, shipped_model

MOST_REASONS = 3
RIVALS = 30


def explain(
    graph: TopicGraph, sequence: Sequence[int], position: int, model: Model | None = None
) -> tuple[str, ...]:
    """The features that did most to put `sequence[position]` ahead of its nearest rivals, strongest first."""
    model = model or shipped_model()
    state, topic = State(GraphFacts(graph), tuple(sequence[:position])), sequence[position]
    if not position:
        return _field_reasons(state.facts, topic)
    scores = model(state)
    ranked = state.facts.preference[np.argsort(-scores[state.facts.preference], kind="stable")]
    rivals = ranked[~np.isin(ranked, [*state.chosen, topic])][:RIVALS]
    if not len(rivals):
        return ("It is the last topic left.",)
    leads = {
        name: float(column[topic]) - column[rivals].mean() for name, column in default_features(state).items()
    }
    gains = {name: lead * model.weights.get(name, 0) for name, lead in leads.items()}
    sentences = _sentences(state, topic)
    reasons = [
        sentences.get((name, leads[name] > 0))
        for name in sorted(gains, key=lambda name: -gains[name])
        if gains[name] > 1e-9
    ]
    said = tuple(dict.fromkeys(filter(None, reasons)))[:MOST_REASONS]
    return said or (
        f"It holds {_papers(state.facts, state.facts.papers[topic])}, and no topic left stands out more.",
    )


def _field_reasons(facts: GraphFacts, topic: int) -> tuple[str, ...]:
    return (
        "It comes first as the topic that best names the whole collection.",
        f"It holds {_papers(facts, facts.papers[topic])}.",
    )


def _sentences(state: State, topic: int) -> dict[tuple[str, bool], str]:
    """What to say when a feature helped by being high (True) or low (False), where that is worth saying."""
    facts, field = state.facts, state.facts.graph.topics[state.chosen[0]].name
    mentioned = f"It is mentioned in {_papers(facts, facts.own_papers[topic])}."
    held = f"With its subtopics it holds {_papers(facts, facts.papers[topic])}."
    if facts.graph.is_scored:
        return _scored_sentences(state, topic)
    sentences = {
        ("mentions", True): mentioned,
        ("papers", True): held if facts.papers[topic] > facts.own_papers[topic] else mentioned,
        ("under the field", True): f"Wikipedia places it under {field}, or links to it from there.",
    }
    if len(state.chosen) > 1 and (new := new_papers(state)[topic]):
        sentences["new papers", True] = f"It brings in {_papers(facts, new)} that no earlier subtopic holds."
    if (children := facts.children[[topic]].nnz) > 1:
        sentences["category", True] = f"It gathers {children} narrower topics under one name."
    return sentences


def _scored_sentences(state: State, topic: int) -> dict[tuple[str, bool], str]:
    facts, scored = state.facts, state.facts.graph.topics[topic]
    held = f"It holds {_papers(facts, facts.papers[topic])}."
    is_group = scored.recurrence >= PROMINENCE_WEIGHT * scored.prominence
    return {
        ("broad first", True): held,
        ("papers", True): held,
        ("theme", True): "Its papers form a group that no earlier topic captures."
        if is_group
        else "Many papers have it in their titles.",
        ("heading", True): "Papers treat it as a subject, and not as a passing word.",
        ("likeness", False): "It shares few papers with earlier topics.",
        ("crowded", False): "It refines a topic that is already shown.",
    }


def _papers(facts: GraphFacts, count: float) -> str:
    return f"{count:,.0f} of the {facts.paper_count:,} papers" if facts.paper_count > 1 else "the only paper"
