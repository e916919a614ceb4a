"""The Train page: learn from the labels, and choose the model that Explore uses."""

import streamlit as st

from topicscope.core.library.labels import list_tasks
from topicscope.core.library.models import choose_model, chosen_model, list_models
from topicscope.core.summary.features import MEANINGS
from topicscope.core.summary.model import SHIPPED_NAME, Model, shipped_model
from topicscope.core.text.messages import counted
from topicscope.core.training.from_library import train_and_save
from topicscope.core.training.summaries.training import TRAINED, Training
from topicscope.pages.widgets.frame import failures_shown, page, progress_bar
from topicscope.pages.widgets.text import as_label, caption, heading, notice, paragraph


def offer_training() -> None:
    finished = [len(task.finished) for task in list_tasks() if task.finished]
    heading("Train a summary model")
    paragraph(
        f"The library holds {counted(sum(finished), 'finished label')} of {counted(len(finished), 'collection')}. "
        "Training starts from the shipped model and moves it towards them."
        if finished
        else "Teach the summaries what you like to see: label a few collections on the Annotate page, then train."
    )
    with st.form("train", border=False), st.container(horizontal=True):
        name = st.text_input("Name", placeholder="A name (optional)", label_visibility="collapsed", width=300)
        wanted = st.form_submit_button("Train", type="primary")
    if wanted:
        with failures_shown(), progress_bar() as progress:
            st.session_state.training = train_and_save(name, progress)


def show_curves(training: Training) -> None:
    trained, shipped = (training.curves[name].precision for name in (TRAINED, SHIPPED_NAME))
    notice(
        f"Saved as “{training.model.name}”. On collections held out from training, {trained[-1]:.0%} of its first "
        f"{len(trained)} topics are the labelled ones, against {shipped[-1]:.0%} for the shipped model.",
        "success" if trained[-1] >= shipped[-1] else "warning",
    )
    if training.model != chosen_model():
        st.button("Use it in Explore", type="primary", on_click=choose_model, args=(training.model.name,))
    for column, measure in zip(st.columns(2), ("precision", "match"), strict=True):
        points = [
            {"n": size, measure: value, "Method": name}
            for name, curves in training.curves.items()
            for size, value in enumerate(getattr(curves, measure), 1)
        ]
        encoding = {
            "x": {"field": "n", "type": "ordinal", "title": "Topics, n", "axis": {"labelAngle": 0}},
            "y": {
                "field": measure,
                "type": "quantitative",
                "title": f"{measure}@n",
                "scale": {"domain": [0, 1]},
            },
            "color": {"field": "Method", "sort": None, "legend": {"orient": "bottom", "title": None}},
        }
        chart = {"data": {"values": points}, "mark": {"type": "line", "point": True}, "encoding": encoding}
        column.vega_lite_chart(chart, width="stretch", height=280)


def choose_in_use() -> Model:
    heading("The model that Explore uses", 3)
    in_use = chosen_model()
    st.session_state.model_in_use = in_use.name if in_use else ""
    st.radio(
        "Model in use",
        ["", *(model.name for model in list_models())],
        format_func=lambda name: as_label(name or SHIPPED_NAME),
        key="model_in_use",
        on_change=lambda: choose_model(st.session_state.model_in_use or None),
        label_visibility="collapsed",
    )
    caption("Saved maps are not overwritten: going back to the shipped model shows them as they were.")
    return in_use or shipped_model()


def show_weights(*models: Model) -> None:
    heading("Weights", 3)
    named = {SHIPPED_NAME: shipped_model()} | {
        model.name: model for model in models if model != shipped_model()
    }
    rows = [
        {"A topic gains when…": meaning}
        | {name: model.weights.get(feature, 0) for name, model in named.items()}
        for feature, meaning in MEANINGS.items()
    ]
    st.dataframe(rows, hide_index=True, height="content")


with page("Train"):
    offer_training()
    if latest := st.session_state.get("training"):
        show_curves(latest)
    choice, weights = st.columns([1, 2], gap="large")
    with choice:
        used = choose_in_use()
    with weights:
        show_weights(used, *([latest.model] if latest else []))
