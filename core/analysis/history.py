"""A collection's edits in words."""

from collections.abc import Sequence

from ..summary.topic_map import TopicMap
from ..text.messages import counted
from .edit import Edit


def describe_edits(edits: Sequence[Edit], built: TopicMap) -> list[str]:
    """A sentence for each edit. Topics go by the names that they have now."""
    wanted = {edit.papers[0] for edit in edits if len(edit.papers) == 1}
    titles = {id: paper.title for paper in built.papers for id in paper.ids if id in wanted} if wanted else {}
    names: dict[str, str] = {}
    defined: set[str] = set()
    before = []
    for edit in edits:
        before.append(names.get(edit.topic, edit.topic))
        if edit.action == "rename":
            names[edit.topic] = edit.to
        elif edit.action == "wrong_meaning" and edit.to:
            names.setdefault(edit.to, names.setdefault(edit.topic, edit.to))
    sentences = []
    for edit, old_name in zip(edits, before, strict=True):
        if edit.action == "own":
            sentences.append(_describe_scheme(edit, names, defined))
            defined |= {own.name.casefold() for own in edit.scheme}
            continue
        topic, other = (names.get(title, title) for title in (edit.topic, edit.to))
        papers = counted(len(edit.papers))
        if len(edit.papers) == 1:
            papers = f"“{titles.get(edit.papers[0]) or edit.papers[0]}”"
        under = (edit.topic and f" under {topic}") + (edit.to and f" ({edit.to})")
        sentences.append(
            {
                "pin": f"Pinned {topic}",
                "hide": f"Hid {topic}",
                "rename": f"Renamed {old_name} to {edit.to}",
                "merge": f"Merged {topic} into {other}",
                "move": f"Moved {topic} under {other}",
                "wrong_meaning": f"Took {topic} as the papers' own phrase, not Wikipedia's {edit.topic}",
                "reject": f"Removed {papers} from {topic}",
                "add": f"Added {papers} to {topic}",
                "exclude": f"Excluded {papers}{under}",
            }[edit.action]
        )
    return sentences


def _describe_scheme(edit: Edit, names: dict[str, str], defined: set[str]) -> str:
    if edit.to or len(edit.scheme) != 1:
        return f"Imported {counted(len(edit.scheme), 'topic')} from {edit.to or 'a codebook'}"
    (own,) = edit.scheme
    verb = "Redefined" if own.name.casefold() in defined else "Made the topic"
    source = (
        f" by the search {own.query}" if own.query else f" from {counted(len(own.papers))}" * bool(own.papers)
    )
    return f"{verb} {names.get(own.name, own.name)}{source}"
