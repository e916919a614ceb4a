"""The offer to map again the papers of a map that an earlier release made."""

import streamlit as st

from topicscope.core.example import EXAMPLE_SOURCE, example_provider
from topicscope.core.library.collections import (
    SavedCollection,
    find_collection,
    list_collections,
    set_provenance,
    stored_map,
)
from topicscope.core.library.completion import save_first_map
from topicscope.core.papers.intake import Intake
from topicscope.core.progress import Progress
from topicscope.core.wikipedia.choice import provider_for

from ..frame import failures_shown, long_task_button
from ..privacy import ask_look_ups
from ..text import caption, paragraph
from .mapping import open_saved


def offer_to_map_again(id: str) -> None:
    saved = find_collection(id)
    if not saved.is_outdated:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        caption(
            "An earlier TopicScope made this map from the words that papers mention. Today's finds their themes."
        )
        if (newer := _successor(saved)) and st.button("Open the newer map"):
            open_saved(newer.id)
        menu = st.popover("Map again with my edits", key="map_again", on_change="rerun")
        if menu.open:
            with menu, failures_shown():
                _confirm(saved)


def _confirm(saved: SavedCollection) -> None:
    paragraph(
        "The same papers get a new map, with your edits, stars and notes. This one stays in the library."
    )
    intake = Intake(stored_map(saved.id).papers, saved.provenance)
    consent = ask_look_ups(intake.consent, "these papers")

    def map_again(progress: Progress) -> str:
        assert consent
        provider = example_provider() if intake.origin.source == EXAMPLE_SOURCE else provider_for(consent)
        id = save_first_map(intake.answered(consent.answer("wikipedia")), provider, progress, saved.id)
        set_provenance(id, date=saved.provenance.date)  # the day on which the papers were found
        return id

    if id := long_task_button("Make the new map", saved.id, map_again, type="primary", disabled=not consent):
        open_saved(id)


def _successor(saved: SavedCollection) -> SavedCollection | None:
    def origin(one: SavedCollection) -> tuple[object, ...]:
        return one.provenance.source, one.provenance.date, one.provenance.query, one.provenance.report

    return next(
        (one for one in list_collections() if not one.is_outdated and origin(one) == origin(saved)), None
    )
