"""Why is my topic gone? What the user's edits and view did to it. graph/fate.py tells what building did."""

from collections.abc import Sequence

from ..graph.fate import fate_of
from ..graph.topic_graph import Topic, TopicGraph
from ..summary.topic_map import TopicMap
from ..text.lemmas import name_key
from ..text.messages import counted
from .edit import Edit


def whereabouts(
    name: str, built: TopicMap, edits: Sequence[Edit], shown: TopicMap, size: int
) -> tuple[str, str | None]:
    """What became of a name, in a few sentences, and the title of the topic that now holds it, if any.

    `shown` is the map `built` with the `edits` and a view applied, and `size` is its T.
    """
    name, said = " ".join(name.split()), []
    leads_to = {name_key(edit.to): edit.topic for edit in edits if edit.action == "rename"}
    leads_to |= {name_key(edit.topic): edit.to for edit in edits if edit.action == "wrong_meaning"}
    now = _named(shown.graph, name) or _named(shown.graph, leads_to.get(name_key(name), name))
    original = _named(built.graph, name) or (now and _named(built.graph, now.title))
    if original is None and now is None:
        return f"{fate_of(built.graph, built.steps, name)} You can make it a topic of your own.", None

    if original and name_key(name) not in (name_key(original.title), *leads_to):
        said.append(f"{name} was merged into {original.title} when the map was built.")
    title = original.title if original else ""
    actions = {edit.action for edit in edits if edit.topic == title}
    if "wrong_meaning" in actions:
        said.append(f"You marked {title} as the wrong meaning, so the papers' own phrase took its place.")
    elif now and "merge" in actions and now.title != title:
        said.append(f"You merged {title} into {now.name}.")
    elif now and now.label:
        said.append(f"You renamed {now.title} to {now.label}.")
    said.append(_place(now, shown, size) if now else _why_absent(title, built, edits, shown))
    return " ".join(said), now.title if now else None


def _named(graph: TopicGraph, name: str) -> Topic | None:
    """A topic's own name counts before a merged one, and an exact spelling before a plural or a variant."""
    key = name_key(name)
    holders = [topic for topic in graph.topics if key in map(name_key, (topic.name, *topic.titles))]
    return min(
        holders,
        key=lambda topic: (name not in (topic.name, topic.title), key != name_key(topic.name)),
        default=None,
    )


def _place(topic: Topic, shown: TopicMap, size: int) -> str:
    position, sequence = shown.graph.topics.index(topic), shown.summary.sequence
    if topic.title in shown.revision.hidden:
        return f"You hid {topic.name}. Undo that under Edits."
    if position in sequence[:size]:
        return f"{topic.name} is on the map."
    if position in sequence:
        return f"{topic.name} joins the map at {sequence.index(position) + 1} topics."
    papers = counted(len(shown.graph.papers_of(position)))
    return (
        f"{topic.name} has {papers}, but is not among the {len(sequence)} topics that sum up the collection best. "
        "Pin it to put it on the map."
    )


def _why_absent(title: str, built: TopicMap, edits: Sequence[Edit], shown: TopicMap) -> str:
    """A topic leaves with its last paper, or when another is opened as a map."""
    removals = (
        edit for edit in edits if edit.action == "exclude" or (edit.action, edit.topic) == ("reject", title)
    )
    removed = {id for edit in removals for id in edit.papers}
    members = built.graph.papers_of([topic.title for topic in built.graph.topics].index(title))
    years = [
        built.papers[paper].year or 0 for paper in members if removed.isdisjoint(built.papers[paper].ids)
    ]
    if years and (span := shown.revision.years) and not any(span[0] <= year <= span[1] for year in years):
        return f"{title} has no papers from {span[0]} to {span[1]}. Widen the years."
    if years and shown.revision.opened:
        return f"{title} is in the collection, but not under {shown.revision.opened[-1]}, which you opened."
    return f"Your edits took all the papers out of {title}. Undo them under Edits."
