"""The dialogs that make the user's own topics, one by one or from a codebook, and check their papers."""

from dataclasses import replace

import streamlit as st

from topicscope.core.analysis.boolean_search import MAX_SEARCH_LENGTH
from topicscope.core.analysis.codebook import parse_codebook
from topicscope.core.analysis.edit import BREADTHS, MAX_NAME_LENGTH, Action, Edit, OwnTopic
from topicscope.core.analysis.editor import paper_rows
from topicscope.core.analysis.find import as_query, find_papers, matching_papers
from topicscope.core.analysis.own_topics import DoubtfulPaper, doubtful_papers, membership
from topicscope.core.errors import TopicScopeError
from topicscope.core.library.collections import add_edit, list_edits
from topicscope.core.library.opening import open_collection, unedited_collection
from topicscope.core.library.stored_marks import load_marks
from topicscope.core.papers.paper import Paper
from topicscope.core.summary.topic_map import TopicMap
from topicscope.core.text.messages import counted

from ..text import caption, notice, paragraph
from .paper_results import paper_label, show_paged
from .state import Exploration
from .topic_dialogs import choose_topic, name_of, save_checked, titles_under

_BY_NAME, _BY_SEARCH, _BY_PAPERS = "Its name", "A search", "Papers that I choose"
_BREADTHS = dict(zip(BREADTHS, ("Fewest", "Fewer", "Usual", "More", "Most"), strict=True))
_PAPERS_PER_PAGE, _DOUBTS_PER_ROUND = 5, 6


def show_new_topic(here: Exploration, topic_map: TopicMap, _: str) -> None:
    _show_definition(here, topic_map, OwnTopic(""))


def show_topic_from_paper(here: Exploration, topic_map: TopicMap, id: str) -> None:
    _show_definition(here, topic_map, OwnTopic("", papers=(id,)))


def show_topic_from_find(here: Exploration, topic_map: TopicMap, typed: str) -> None:
    """A topic's search reads titles and abstracts, so hits among authors and DOIs become chosen papers."""
    query = as_query(typed)
    matches = matching_papers(topic_map.papers, query)
    others = tuple(topic_map.papers[row].id for row in find_papers(topic_map, typed) if not matches[row])
    name = "" if query == typed else typed[0].upper() + typed[1:MAX_NAME_LENGTH]
    _show_definition(here, topic_map, OwnTopic(name, query=query, papers=others))


def show_redefinition(here: Exploration, topic_map: TopicMap, title: str) -> None:
    graph = open_collection(here.id).graph
    defined = (own for edit in reversed(list_edits(here.id).values()) for own in edit.scheme)
    own = next((own for own in defined if own.name.casefold() == title.casefold()), None)
    if own is None:
        raise TopicScopeError("This is not one of your own topics, so it has no definition to change.")
    parents = (
        graph.topics[parent].title for parent, child in graph.edges if graph.topics[child].title == title
    )
    _show_definition(here, topic_map, replace(own, name=title, parent=next(parents, "")), is_new=False)


def _show_definition(here: Exploration, topic_map: TopicMap, start: OwnTopic, is_new: bool = True) -> None:
    if "own_name" not in st.session_state:  # the dialog has just opened
        st.session_state.chosen_papers = dict.fromkeys(start.papers)
    whole = open_collection(here.id)
    left, right = st.columns(2, gap="large")
    with left:
        shown_name = start.name if is_new else name_of(whole, start.name)
        typed = st.text_input("Name", shown_name, MAX_NAME_LENGTH, "own_name", disabled=not is_new, live=True)
        name = " ".join(typed.split()) if is_new else start.name
        parent = _choose_parent(here, whole, start, name)
        ways = (_BY_NAME, _BY_SEARCH, _BY_PAPERS)
        first_way = _BY_SEARCH if start.query else _BY_PAPERS if start.papers else _BY_NAME
        way = st.segmented_control("Find its papers by", ways, default=first_way, required=True)
        query = ""
        chosen: tuple[str, ...] = ()
        if way == _BY_SEARCH:
            query = " ".join(st.text_area("Search", start.query, 80, MAX_SEARCH_LENGTH).split())
            caption('AND, OR, NOT, brackets, "a phrase" and word*. The topic holds exactly the matches.')
            chosen = start.papers if start.query else ()
        elif way == _BY_PAPERS:
            chosen = _choose_papers(here, whole)
    is_defined = bool({_BY_NAME: name, _BY_SEARCH: query, _BY_PAPERS: chosen}[way or _BY_NAME])
    with right:
        breadth = start.breadth
        if way != _BY_SEARCH:
            breadth = st.select_slider("Similar papers to take in", _BREADTHS, breadth, _BREADTHS.__getitem__)
        own = OwnTopic(name, parent, query, chosen, breadth)
        if is_defined:
            _preview(here, whole, own)
        if is_new and (
            taken := [one for one in whole.graph.topics if one.name.casefold() == name.casefold()]
        ):
            notice(f"Your topic will take the place of {taken[0].name}, until you undo it.")
    if left.button("Make the topic" if is_new else "Save", type="primary"):
        if name and not is_defined:
            raise TopicScopeError("Type a search." if way == _BY_SEARCH else "Choose at least one paper.")
        save_checked(here, Edit("own", scheme=(own,)), select=name, size=here.size + is_new)


def _choose_parent(here: Exploration, whole: TopicMap, start: OwnTopic, name: str) -> str:
    """A title, or "" for the main topic, whichever that is in a later map."""
    main = whole.graph.topics[whole.summary.sequence[0]].title if whole.summary.sequence else ""
    default = start.parent or (here.view.path[-1] if here.view.path else main)
    parent = choose_topic(whole, "Under", titles_under(whole, start.name) - {main}, default)
    return "" if parent is None or parent == main or parent.casefold() == name.casefold() else parent


def _choose_papers(here: Exploration, whole: TopicMap) -> tuple[str, ...]:
    chosen: dict[str, None] = st.session_state.chosen_papers

    def toggle(id: str) -> None:
        if id in chosen:
            del chosen[id]
        else:
            chosen[id] = None

    def offer(paper: Paper) -> None:
        is_chosen = paper.id in chosen
        st.checkbox(paper_label(paper), is_chosen, f"choose_{paper.id}", on_change=toggle, args=(paper.id,))

    typed = st.text_input("Find papers to choose", placeholder="Words, an author or a DOI", live=True).strip()
    if typed:
        papers = [whole.papers[row] for row in find_papers(whole, typed)]
    else:
        marks = load_marks(here.id)
        papers = [paper for paper in whole.papers if paper.id in chosen or marks.is_starred(paper)]
    show_paged(papers, _PAPERS_PER_PAGE, f"choose_{typed}", offer)
    caption(f"{len(chosen)} chosen. Three to five typical papers work best; starred ones are offered here.")
    present = paper_rows(whole)
    return tuple(id for id in chosen if id in present)


def _preview(here: Exploration, whole: TopicMap, own: OwnTopic) -> None:
    built, present = unedited_collection(here.id), paper_rows(whole)
    try:
        found = membership(built, own).ranked()
    except TopicScopeError as error:
        notice(str(error), "error")
        return
    papers = [built.papers[row] for row in found if built.papers[row].id in present]
    if not papers:
        notice("No paper matches. The topic would stay on the map as a gap.", "warning")
        return
    paragraph(f"{counted(len(papers))}, the likeliest first")
    show_paged(
        papers, _PAPERS_PER_PAGE, f"preview_{hash(own)}", lambda paper: st.markdown(paper_label(paper))
    )


def show_doubtful(here: Exploration, topic_map: TopicMap, title: str) -> None:
    """Each decision is saved when it is made, and the paper keeps its place until the next round."""
    built, edits = unedited_collection(here.id), list(list_edits(here.id).values())
    waiting = doubtful_papers(built, edits, title)
    if "doubts_open" not in st.session_state:
        st.session_state.doubts = waiting[:_DOUBTS_PER_ROUND]
    rows, doubts = paper_rows(built), st.session_state.doubts
    later = len(set(waiting).difference(doubts))
    name = name_of(topic_map, title)
    paragraph(f"Which of these belong to {name}?" if doubts else f"No doubtful papers are left for {name}.")
    for doubt in doubts:
        _ask_about(here, title, doubt, built.papers[rows[doubt.id]])
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Done", "doubts_open", type="primary"):
            here.dialog = None
            st.rerun()
        if later:
            skipped = max((at + 1 for at, doubt in enumerate(waiting) if doubt in doubts), default=0)
            following = (waiting[skipped:] or [one for one in waiting if one not in doubts])[
                :_DOUBTS_PER_ROUND
            ]
            st.button(
                f"More ({later:,} left)", on_click=st.session_state.update, kwargs={"doubts": following}
            )


def _ask_about(here: Exploration, title: str, doubt: DoubtfulPaper, paper: Paper) -> None:
    key = f"doubt_{paper.id}"

    def decide() -> None:
        action: Action = "add" if st.session_state[key] == "Accept" else "reject"
        add_edit(here.id, Edit(action, title, papers=(paper.id,)))

    with st.container(horizontal=True, vertical_alignment="top"):
        with st.container(gap=None):
            st.markdown(paper_label(paper))
            if paper.abstract:
                with st.expander("Abstract", type="compact"):
                    paragraph(paper.abstract)
        st.markdown(":gray[In now]" if doubt.is_member else ":gray[Out now]", width=64)
        st.segmented_control(
            "Decision",
            ("Accept", "Reject"),
            required=True,
            key=key,
            on_change=decide,
            label_visibility="collapsed",
        )


def show_codebook(here: Exploration, topic_map: TopicMap, _: str) -> None:
    paragraph("A CSV or Excel table with a row for each of your topics, and these columns:")
    st.markdown(
        "| name | parent | query |\n|---|---|---|\n| Outcomes | | |\n| Cost | Outcomes | |\n"
        '| Well-being | Outcomes | "quality of life" OR mood |'
    )
    caption(
        "Only name is needed: a topic with no query finds its papers by its name. "
        "To start from this map's topics, export it as a codebook."
    )
    if not (file := st.file_uploader("Codebook", label_visibility="collapsed")):
        return
    codebook, built = parse_codebook(file.getvalue(), file.name), unedited_collection(here.id)
    for note in codebook.notes:
        notice(note)
    parents = {own.parent for own in codebook.topics}
    if empty := [
        own.name
        for own in codebook.topics
        if own.name not in parents and not len(membership(built, own).papers)
    ]:
        notice(f"No paper matches {', '.join(empty)}. Such topics stay on the map as gaps.", "warning")
    if st.button(f"Import {counted(len(codebook.topics), 'topic')}", type="primary"):
        names = {
            name.casefold() for name in (*topic_map.revision.scheme, *(own.name for own in codebook.topics))
        }
        save_checked(here, codebook.edit, size=1 + len(names))
