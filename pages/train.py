"""The Train page: learn from the labels, look at the saved models, and choose the one that Explore uses."""

import streamlit as st

from topicscope.core.library.labels import list_tasks
from topicscope.core.library.models import choose_model, chosen_model, delete_model, model_names
from topicscope.core.settings import is_team_server
from topicscope.core.summary.model import SHIPPED_NAME, shipped_model
from topicscope.core.text.messages import counted
from topicscope.core.training.from_library import saved_training, train_and_save
from topicscope.pages.widgets.address import change_address, in_address
from topicscope.pages.widgets.frame import failures_shown, page, progress_bar
from topicscope.pages.widgets.model_charts import show_comparison, show_weights
from topicscope.pages.widgets.text import caption, heading, paragraph


def offer_training() -> None:
    finished = [len(task.finished) for task in list_tasks() if task.finished]
    heading("Train a summary model")
    paragraph(
        f"The library holds {counted(sum(finished), 'finished label')} of {counted(len(finished), 'collection')}. "
        "Training starts from the shipped model and moves it towards them."
        if finished
        else "Teach the summaries what you like to see: label a few collections on the Annotate page, then train."
    )
    with st.form("train", border=False, clear_on_submit=True), st.container(horizontal=True):
        name = st.text_input(
            "Name", placeholder="A name (optional)", max_chars=60, label_visibility="collapsed", width=300
        )
        wanted = st.form_submit_button("Train", type="primary")
    with st.container(), failures_shown():
        if wanted:
            with progress_bar() as progress:
                change_address(model=train_and_save(name, progress).model.name)


@st.dialog("Delete a model")
def delete(name: str) -> None:
    paragraph(f"Delete “{name}” and its curves?")
    caption("The labels are kept. If Explore uses this model, it goes back to the shipped one.")
    with failures_shown():
        if st.button("Delete for good", type="primary"):
            delete_model(name)
            change_address(model=None)
            st.rerun()


def pick_model() -> str:
    """The model to look at: the one in the address, or else the one in use."""
    heading("Models", 3)
    in_use = (chosen_model() or shipped_model()).name
    names = list(dict.fromkeys([in_use, *model_names(), SHIPPED_NAME]))
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.selectbox(
            "Model", names, label_visibility="collapsed", width=300, **in_address("model", names)
        )
        choice = None if name == SHIPPED_NAME else name
        st.button("Use it in Explore", disabled=name == in_use, on_click=choose_model, args=(choice,))
        if choice and not is_team_server() and st.button("Delete"):
            delete(name)
    caption(
        f"Explore uses “{in_use}”. Saved maps are not overwritten: "
        "going back to the shipped model shows them as they were."
    )
    return str(name)


with page("Train"):
    offer_training()
    shown = pick_model()
    model, comparisons = (shipped_model(), []) if shown == SHIPPED_NAME else saved_training(shown)
    if shown != SHIPPED_NAME and not comparisons:
        caption("No curves were saved with this model. Train again to get them.")
    for comparison in comparisons:
        show_comparison(comparison)
    show_weights(model)
