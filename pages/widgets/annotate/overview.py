"""Progress and agreement. Others' sequences show only where one's own is finished."""

from statistics import fmean

import streamlit as st

from topicscope.core.library.labels import Task, task_graph
from topicscope.core.text.messages import counted
from topicscope.core.training.agreement import agreement

from ..text import caption, paragraph


def show_progress(tasks: list[Task], current: Task, annotator: str) -> None:
    agreed = {
        task.id: agreement(task_graph(task.id).graph, task.finished) for task in tasks if task.finished[1:]
    }
    if agreed:
        precision, match = map(fmean, zip(*agreed.values(), strict=True))
        paragraph(
            f"On {counted(len(agreed), 'collection')} finished by several people, two annotators share "
            f"{precision:.0%} of their topics on average, and their match score is {match:.2f}."
        )
    else:
        caption("Agreement shows once two people have finished the same collection.")
    rows = [
        {
            "Collection": task.name,
            "You": _status_of(task, annotator),
            "Finished by": ", ".join(label.annotator for label in task.finished),
            "Shared topics": f"{agreed[task.id][0]:.0%}" if task.id in agreed else "",
            "Match": f"{agreed[task.id][1]:.2f}" if task.id in agreed else "",
        }
        for task in tasks
    ]
    st.dataframe(rows, hide_index=True)
    if current.label_by(annotator).status == "finished" and current.finished[1:]:
        sequences = [
            {"Annotator": label.annotator, "Sequence": " → ".join(label.sequence), "Absent": label.absent}
            for label in current.finished
        ]
        st.dataframe(sequences, hide_index=True)
        caption(
            "You can still reopen your label. Agreement keeps counting it as it was before you saw these."
        )


def _status_of(task: Task, annotator: str) -> str:
    label = task.label_by(annotator)
    if label.status != "open":
        return label.status
    return f"{len(label.sequence)} of {label.length}" if label.sequence else "not started"
