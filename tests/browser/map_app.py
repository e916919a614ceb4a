"""A page with only the map on it, and what it tells Python."""

import streamlit as st

from tests.render.maps import fruit_map, make_map, random_map
from topicscope.pages.widgets.map_view import receive_messages, select_in_address, show_map

MAPS = {
    "fruit": lambda: fruit_map(size=4),
    "regrown": lambda: make_map(["Fruit", "Soil", "Citrus", "Lemon"], [(0, 2), (2, 3)], fruit_map().papers),
    "large": lambda: random_map(3, topic_count=12, paper_count=900),
    "empty": lambda: make_map([], [], fruit_map().papers),
}


@st.cache_resource
def kept(name):
    return MAPS[name]()


st.set_page_config(layout="wide")
with st.container(horizontal=True):
    for name in MAPS:
        st.button(name, on_click=st.session_state.update, kwargs={"map": name})
    found = [title for title in ("cold storage", "Soil") if st.button(f"find {title}")]
    compact = st.toggle("compact")
events = st.session_state.setdefault("events", [])
receive_messages(lambda _, message: events.append((message["action"], message["topic"], message["paper"])))
topic_map = kept(st.session_state.get("map", "fruit"))
if found:
    select_in_address(topic_map, found[0])
extras = {
    "reasons": ["It names the field."],
    "topicActions": [("open", "Open"), ("pin", "Pin"), ("hide", "Hide")],
    "paperActions": [("exclude", "Exclude")],
}
state = show_map(topic_map, f"map__{compact}", size=2, extras=extras, compact=compact)
st.text(f"T={state.size} selected={state.selected} events={events}")
