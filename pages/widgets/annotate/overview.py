"""Progress, agreement, and labels in and out. Others' sequences show only where one's own is finished."""

from functools import partial
from statistics import fmean

import streamlit as st

from topicscope.core.library.label_files import export_labels, import_labels
from topicscope.core.library.labels import Task, task_graph
from topicscope.core.text.messages import counted
from topicscope.core.training.agreement import agreement

from ..frame import failures_shown
from ..text import caption, notice, paragraph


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
            "You": status_of(task, annotator),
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


def status_of(task: Task, annotator: str) -> str:
    label = task.label_by(annotator)
    if label.status != "open":
        return label.status
    return f"{len(label.sequence)} of {label.length}" if label.sequence else "not started"


def files_menu(tasks: list[Task], annotator: str) -> None:
    with st.popover("Files", icon=":material/folder_open:"), st.container(width=380):
        with st.form("import_labels", clear_on_submit=True, border=False):
            uploads = st.file_uploader(
                "Topic graph files, labelled or not, or a zip", accept_multiple_files=True
            )
            wanted = st.form_submit_button("Import")
        with failures_shown():
            if wanted and uploads:
                st.session_state.imported = import_labels([(one.name, one.getvalue()) for one in uploads])
                st.rerun()
        for line in st.session_state.pop("imported", ()):
            notice(line)
        mine = [task for task in tasks if task.label_by(annotator).status == "finished"]
        content = partial(export_labels, mine)
        st.download_button("Export labels", content, "labels.zip", on_click="ignore", disabled=not mine)
        caption("Everyone's finished labels of the collections that you have finished.")
