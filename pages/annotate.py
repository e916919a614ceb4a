"""The Annotate page: label the ideal sequence of topics, one collection after another."""

import streamlit as st

from topicscope.core.library.labels import Task, list_tasks
from topicscope.pages.widgets.annotate.board import receive_actions
from topicscope.pages.widgets.annotate.overview import files_menu, show_progress, status_of
from topicscope.pages.widgets.annotate.workbench import next_task, show_workbench
from topicscope.pages.widgets.frame import page
from topicscope.pages.widgets.text import caption, heading, notice, paragraph

GUIDELINES = """
Choose the topics that would tell a newcomer most about these papers.

1. **Start with the field itself.**
2. Then add its most informative parts. **Every beginning of your sequence should be a good summary.**
3. Prefer topics that cover many papers not yet covered, and skip near-duplicates.
4. Leave out words that say nothing about the field, and wrong senses.
5. Judge by the papers. Label before you look at this collection's map in Explore.

If a topic that you need is not in the table, name it in the box beside it and go on with the next best.

| Keys | |
|---|---|
| type, ↑ ↓, Enter | find and add a topic |
| Alt+↑ Alt+↓ | move the last topic, or the one in focus |
| Delete | remove the topic in focus |
| Ctrl+Z | undo |
| Ctrl+Enter, Alt+S | finish or skip, and go to the next collection |
"""


def ask_name() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=640):
        heading("Annotate")
        paragraph("Label the ideal sequence of topics for a collection. Summaries learn from your labels.")
        with st.form("name", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input("Your name", max_chars=60).strip()
            if st.form_submit_button("Start", type="primary") and name:
                st.query_params["annotator"] = name
                st.rerun()
        st.markdown(GUIDELINES)


def choose_task(tasks: list[Task], annotator: str) -> Task:
    by_id = {task.id: task for task in tasks}
    named = st.query_params.get("task") or st.query_params.get("collection", "")
    task = by_id.get(named) or next_task(tasks, annotator) or tasks[0]
    if st.query_params.get("task") != task.id:
        st.query_params["task"] = task.id
    # A browser tells options apart by their text, which must be distinct and stay the same while labelling.
    names = {
        one.id: f"{number}. {one.name}" + " ✓" * (one.label_by(annotator).status == "finished")
        for number, one in enumerate(tasks, 1)
    }
    st.session_state.chosen_task = task.id
    st.selectbox(
        "Collection",
        names,
        format_func=names.__getitem__,
        key="chosen_task",
        on_change=lambda: st.query_params.update(task=st.session_state.chosen_task),
        label_visibility="collapsed",
        width=380,
    )
    return task


def annotate(annotator: str) -> None:
    receive_actions()
    tasks = list_tasks()
    with st.container(horizontal=True, vertical_alignment="center"):
        task = choose_task(tasks, annotator) if tasks else None
        finished = sum(status_of(one, annotator) == "finished" for one in tasks)
        caption(f"{annotator} has finished {finished} of {len(tasks)}.")
        suggest = st.toggle(
            "Suggestions", help="Stars the model's choices. They bias you, so the label records it."
        )
        st.popover("Guidelines", icon=":material/help:").markdown(GUIDELINES)
        files_menu(tasks, annotator)
        if st.button("Change name", type="tertiary"):
            del st.query_params["annotator"]
            st.rerun()
    if task is None:
        notice(
            "There is nothing to label yet. Map some papers on the Explore page, or import graphs under Files."
        )
        return
    show_workbench(task, annotator, suggest)
    if (overview := st.expander("Progress and agreement", key="overview", on_change="rerun")).open:
        with overview:
            show_progress(tasks, task, annotator)


with page("Annotate"):
    if name := st.query_params.get("annotator", "").strip():
        annotate(name)
    else:
        ask_name()
