"""The Annotate page: label the ideal sequence of topics, one collection after another."""

import streamlit as st

from topicscope.core.library.labels import Task, list_tasks, prepare_freezing
from topicscope.pages.widgets.address import change_address, in_address
from topicscope.pages.widgets.annotate.files_menu import files_menu
from topicscope.pages.widgets.annotate.label_actions import apply_action, next_task
from topicscope.pages.widgets.annotate.overview import show_progress
from topicscope.pages.widgets.annotate.workbench import show_workbench
from topicscope.pages.widgets.annotator import annotator_name, ask_name, change_name_button
from topicscope.pages.widgets.connection import receive_actions
from topicscope.pages.widgets.frame import page
from topicscope.pages.widgets.results import show_result
from topicscope.pages.widgets.text import caption, heading, notice, paragraph

GUIDELINES = """
Choose the topics that would tell a newcomer most about these papers.

1. **Start with the field itself.**
2. Then add its most informative parts. **Every beginning of your sequence should be a good summary.**
3. Prefer topics that cover many papers not yet covered, and skip near-duplicates.
4. Leave out words that say nothing about the field, and wrong senses.
5. Judge by the papers. Label before you look at this collection's map in Explore.

If a topic that you need is not in the table, name it in the box below it and go on with the next best.

| Keys | |
|---|---|
| type, ↑ ↓, Enter | find and add a topic |
| Alt+↑ Alt+↓ | move the last topic, or the one in focus |
| Delete | remove the topic in focus |
| Ctrl+Z | undo |
| Ctrl+Enter, Alt+S | finish or skip, and go to the next collection |
"""


def welcome() -> None:
    with st.container(horizontal_alignment="center"), st.container(width=640):
        heading("Annotate")
        paragraph("Label the ideal sequence of topics for a collection. Summaries learn from your labels.")
        ask_name()
        st.markdown(GUIDELINES)


def choose_task(tasks: list[Task], annotator: str) -> Task:
    by_id = {task.id: task for task in tasks}
    default = by_id.get(st.query_params.get("collection", "")) or next_task(tasks, annotator) or tasks[0]
    # A browser tells options apart by their text, so each has a number.
    names = {
        one.id: f"{number}. {one.name}" + " ✓" * (one.label_by(annotator).status == "finished")
        for number, one in enumerate(tasks, 1)
    }
    chosen = st.selectbox(
        "Collection",
        names,
        format_func=names.__getitem__,
        label_visibility="collapsed",
        width=320,
        **in_address("task", [default.id, *names]),
    )
    return by_id[chosen]


def show_overview(tasks: list[Task], task: Task, annotator: str) -> None:
    def follow() -> None:
        change_address(tab="progress" if st.session_state.overview else None)

    st.session_state.overview = st.query_params.get("tab") == "progress"
    if (overview := st.expander("Progress and agreement", key="overview", on_change=follow)).open:
        with overview:
            show_progress(tasks, task, annotator)


def annotate(annotator: str, handled: list[str]) -> None:
    tasks = list_tasks()
    with st.container(horizontal=True, vertical_alignment="center"):
        task = choose_task(tasks, annotator) if tasks else None
        suggest = st.toggle(
            "Suggestions",
            key=f"suggestions_{task and task.id}",
            help="Stars the model's choices for this collection. They bias you, so the label records it.",
        )
        st.popover("Guidelines", icon=":material/help:").markdown(GUIDELINES)
        files_menu(tasks, annotator)
        finished = sum(one.label_by(annotator).status == "finished" for one in tasks)
        caption(f"{annotator} has finished {finished} of {len(tasks)}.")
        change_name_button()
    show_result("label_import")
    if task is None:
        notice(
            "There is nothing to label yet. Map some papers on the Explore page, or import graphs under Files."
        )
        return
    show_workbench(task, annotator, suggest, handled)
    show_overview(tasks, task, annotator)
    prepare_freezing(task)


with page("Annotate"):
    handled_actions = receive_actions("board", apply_action)
    if name := annotator_name():
        annotate(name, handled_actions)
    else:
        welcome()
