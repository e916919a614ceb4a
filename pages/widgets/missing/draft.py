"""Check my draft: what a text from outside omits, and what its author should read. It is never saved."""

from dataclasses import dataclass

import streamlit as st

from topicscope.core.graph.topic_graph import Topic
from topicscope.core.missing.advisor import WIKIPEDIA
from topicscope.core.missing.draft_check import DraftCheck, check_draft
from topicscope.core.net.consent import Consent
from topicscope.core.papers.draft_text import draft_references, read_draft
from topicscope.core.papers.formats.manuscripts import references_of, without_references
from topicscope.core.papers.provenance import NO_WIKIPEDIA
from topicscope.core.render.credits import credits
from topicscope.core.render.references import REFERENCE_FORMATS
from topicscope.core.text.messages import counted
from topicscope.core.wikipedia.choice import provider_for

from ..frame import failures_shown
from ..privacy import ask_look_ups
from ..text import caption, heading, notice
from .cards import paper_items, show_covered, show_missing
from .study import Study

_MOST_GAPS = 6


@dataclass(frozen=True)
class _Checked:
    study: int
    """A hash, so that a tab that was left open does not keep a collection in memory."""
    typed: tuple[str, str]
    check: DraftCheck
    topics: list[Topic]
    """Defined at once, by the Wikipedia that was allowed for this draft."""


def show_draft(study: Study) -> None:
    editor, result = st.columns([2, 3], gap="medium")
    with editor:
        typed = text, references = _ask_for_draft()
        prose = without_references(text)
        consent: Consent | None = Consent.about_draft(f"\n{prose}")  # as `Paper.text` has an untitled text
        if consent and prose.strip() and _may_go_online(study):
            consent = ask_look_ups(consent, "your draft")
        wanted = st.button("Check", type="primary")
    with result, st.container(key="draft_advice", gap="xsmall"):
        if wanted and not prose.strip():
            notice("Paste or upload a draft first.")
        elif wanted and not consent:
            notice("Choose first whether phrases from this draft may be looked up.")
        elif wanted and consent:
            provider = provider_for(consent) if _may_go_online(study) else study.local
            with st.spinner("Checking"):
                check = check_draft(
                    study.advisor, prose, f"{references_of(text)}\n\n{references}", provider, _MOST_GAPS
                )
                topics = study.topics((topic.title for topic in check.advice.missing), provider)
            st.session_state.checked_draft = _Checked(hash(study), typed, check, topics)
        checked: _Checked | None = st.session_state.get("checked_draft")
        if not checked or checked.study != hash(study) or not text.strip():
            caption(
                "See what papers like yours discuss and yours does not, and which of them to read and cite."
            )
            caption("The draft is not saved, and does not join the collection.")
            return
        if checked.typed != typed:
            notice("The text has changed. Check again.")
        show_missing(
            checked.check.advice, checked.topics, study.wiki, checked.check.uncited or (), unfolded=True
        )
        _show_closest(study, checked.check)
        show_covered(study, checked.check.advice)


def _may_go_online(study: Study) -> bool:
    """Whether a Wikipedia is wanted and none is on this computer. The collection's answer does not count."""
    uses_wikipedia = study.topic_map.provenance.wikipedia != NO_WIKIPEDIA or study.background == WIKIPEDIA
    return uses_wikipedia and not study.local


def _ask_for_draft() -> tuple[str, str]:
    """The draft's text and its bibliography. A newly uploaded file fills both boxes."""
    upload = st.file_uploader("Upload text, Markdown, LaTeX, PDF or Word, or paste below")
    if upload and upload.file_id != st.session_state.get("draft_upload"):
        with failures_shown():
            source = upload.name, upload.getvalue()
            st.session_state.update(
                draft=read_draft(source),
                draft_references=draft_references(source),
                draft_upload=upload.file_id,
            )
    text = st.text_area(
        "Your draft",
        key="draft",
        placeholder="Paste an abstract or a manuscript",
        label_visibility="collapsed",
        height=230,
        persist_state="session",
    )
    references = st.text_area(
        "Its references",
        key="draft_references",
        placeholder="Optional: its reference list or .bib file's text, unless it ends the text above",
        label_visibility="collapsed",
        height=68,
        persist_state="session",
    )
    return text, references


def _show_closest(study: Study, check: DraftCheck) -> None:
    if not check.closest:
        return
    heading("The papers closest to your draft", 3)
    if check.uncited is None:
        caption("Add your references to see which of these you do not cite yet.")
    else:
        uncited = len(check.uncited.intersection(check.closest))
        caption(
            f"Your references have {len(check.closest) - uncited} of these {counted(len(check.closest))}."
        )
    st.html(f'<ol class="ts-closest">{paper_items(check.closest, study.wiki, check.uncited or ())}</ol>')
    _offer_references(study, check)


def _offer_references(study: Study, check: DraftCheck) -> None:
    choices = {"The closest papers": list(check.closest), "With those to read": check.reading}
    if check.uncited:
        choices["Only those not cited yet"] = [paper for paper in check.reading if paper in check.uncited]
    source = study.topic_map if isinstance(study.background, str) else study.background
    credit = " ".join(credits(source.provenance, has_wiki_topics=False))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        chosen = st.selectbox(
            "Papers to export",
            choices,
            format_func=lambda name: f"{name} ({len(choices[name])})",
            label_visibility="collapsed",
            width=270,
        )
        for format in REFERENCE_FORMATS.values():
            st.download_button(
                format.label,
                format.write(choices[chosen], "", credit),
                f"papers-for-my-draft{format.suffix}",
                format.mime,
                on_click="ignore",
                icon=":material/download:",
            )
