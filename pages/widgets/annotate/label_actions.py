"""What each action on the board does to a label."""

from collections.abc import Callable

import streamlit as st

from topicscope.core.library.label import Label
from topicscope.core.library.labels import Task, change_label, list_tasks

from ..address import change_address
from ..connection import Action


def apply_action(action: Action) -> None:
    id, annotator = action["task"], action["annotator"]
    title, steps = str(action.get("title")), int(action.get("steps", 0))
    has_seen_others = action["do"] == "reopen" and any(
        one.id == id and one.finished[1:] for one in list_tasks()
    )
    changes: dict[str, Callable[[Label], Label]] = {
        "add": lambda label: label.added(title),
        "remove": lambda label: label.removed(title),
        "move": lambda label: label.moved(title, steps),
        "resize": lambda label: label.resized(label.length + steps),
        "note": lambda label: label.noted(action["field"], action["old"], action["new"]),
        "reopen": lambda label: label.reopened(has_seen_others),
        "undo": Label.undone,
        "skip": Label.skipped,
        "finish": Label.finished,
    }
    change_label(id, annotator, changes[action["do"]], action["id"])
    # The address names the task once work has begun, unless the annotator has gone to another meanwhile.
    tasks = list_tasks()
    if st.query_params.get("task") not in {task.id for task in tasks} - {id}:
        following = next_task(tasks, annotator, id) if action["do"] in ("skip", "finish") else None
        change_address(task=following.id if following else id)


def next_task(tasks: list[Task], annotator: str, after: str | None = None) -> Task | None:
    """The first unfinished one, going round from `after`. Skipped ones wait until nothing else is left."""
    start = next((position + 1 for position, task in enumerate(tasks) if task.id == after), 0)
    waiting = [
        task for task in tasks[start:] + tasks[:start] if task.label_by(annotator).status != "finished"
    ]
    return min(waiting, key=lambda task: task.label_by(annotator).status == "skipped", default=None)
