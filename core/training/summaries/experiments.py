"""The paper's experiment, and the same one starting from raw abstracts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...graph.topic_graph import Topic, TopicGraph
from ...papers.paper import Paper
from ...pipeline import link_collection
from ...progress import Progress, silent
from ...summary.labelled import Labelled
from ...text.tokens import phrase_keys
from ...wikipedia.provider import Encyclopedia, Provider
from .baselines import BASELINES
from .methods import DefaultMethod, Method, PaperMethod
from .validation import Curves, measure, predict, predict_by_iteration, predict_nested, ready_to_validate

PAPER = "The paper's method"
DEFAULT = "Default method"
NO_QUERY = "Default method, query withheld"


@dataclass(frozen=True)
class Results:
    curves: dict[str, Curves]
    """The baselines, and the default method with its iteration chosen inside each fold."""
    by_iteration: dict[str, list[Curves]]
    """For PAPER and DEFAULT, after each iteration of DAgger."""

    def rows(self) -> dict[str, Curves]:
        return {
            f"{name}, iteration {number}": curves
            for name, iterations in self.by_iteration.items()
            for number, curves in enumerate(iterations, 1)
        } | self.curves


def paper_experiment(labels: Sequence[Labelled], progress: Progress = silent) -> Results:
    """Leave one collection out at a time, or a tenth of them where there are more than ten."""
    labels = ready_to_validate(labels)
    methods: dict[str, Method] = {PAPER: PaperMethod(), DEFAULT: DefaultMethod()}
    by_iteration = {
        name: list(map(measure, predict_by_iteration(method, labels, report=partial(progress, name))))
        for name, method in methods.items()
    }
    blind = [replace(label, graph=replace(label.graph, query="")) for label in labels]
    return Results(default_experiment(labels, labels, blind, progress), by_iteration)


def default_experiment(
    teaching: Sequence[Labelled],
    tested: Sequence[Labelled],
    blind: Sequence[Labelled],
    progress: Progress = silent,
) -> dict[str, Curves]:
    """The baselines and the default method on `tested`, and on `blind`: the same without their queries.

    Each collection is predicted by a model that learned from the other collections of `teaching`.
    """
    curves = {name: measure(predict(policy, tested)) for name, policy in BASELINES.items()}
    report = partial(progress, "Choosing the iteration inside each fold")
    predictions = predict_nested(DefaultMethod(), ready_to_validate(teaching), [*tested, *blind], report)
    for name, labels in {DEFAULT: tested, NO_QUERY: blind}.items():
        curves[name] = measure({label: predictions[label] for label in labels})
    return curves


def rebuild(label: Labelled, papers: Sequence[Paper], provider: Provider, query: str) -> Labelled:
    """A label on the graph that we build from its papers."""
    linked = link_collection(papers, provider, query)
    assert linked.encyclopedia
    return carry_over(label, linked.graph(query)[0], linked.encyclopedia)


def carry_over(label: Labelled, graph: TopicGraph, encyclopedia: Encyclopedia) -> Labelled:
    """A label on another graph of the same papers, matching titles through merges and redirects.

    Where two labelled topics are one topic in the new graph, the second counts as absent.
    """
    owners = [position for position, topic in enumerate(graph.topics) for _ in topic.merged]
    titles = [title for topic in graph.topics for title in topic.merged] + [
        topic.title for topic in graph.topics
    ]
    by_key = dict(zip(phrase_keys(titles).tolist(), [*owners, *range(len(graph.topics))], strict=True))
    sequence: list[int | None] = []
    for topic in label.topics:
        keys = phrase_keys(_names(label.graph.topics[topic], encyclopedia)).tolist()
        found = (by_key[key] for key in keys if key in by_key and by_key[key] not in sequence)
        sequence.append(next(found, None))
    phrases = [position for position, topic in enumerate(graph.topics) if topic.kind == "phrase"]
    return Labelled(label.collection, graph, tuple(sequence), unseen=tuple(phrases))


def _names(topic: Topic, encyclopedia: Encyclopedia) -> list[str]:
    pages = encyclopedia.resolve(topic.titles)
    return [*topic.titles, *encyclopedia.titles(pages[pages >= 0])]
