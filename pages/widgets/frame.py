"""What surrounds every page. Each page stands alone, since a deep link skips the entry script."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.library.collections import find_collection
from topicscope.core.progress import Progress
from topicscope.core.settings import is_team_server

from .address import read_address
from .connection import confirm_address, watch_connection
from .team import require_password
from .text import as_label, notice

PAGES = {
    "Explore": "dashboard.py",
    "Missing topics": "pages/missing_topics.py",
    "Compare": "pages/compare.py",
    "Library": "pages/library.py",
    "Annotate": "pages/annotate.py",
    "Train": "pages/train.py",
    "Settings": "pages/settings.py",
}
_STYLE = Path(__file__).with_name("frame.css")


@contextmanager
def page(title: str) -> Iterator[None]:
    """Draw the navigation, and show a failure inside the block as its message."""
    st.set_page_config(f"{title} · TopicScope", page_icon="🔭", layout="wide")
    st.html(_STYLE)
    watch_connection()
    require_password()
    offered = [name for name in PAGES if name != "Settings" or not is_team_server()]
    _navigation(offered, title)
    if title not in offered:
        notice("Settings are hidden while this server is shared with a team.")
        st.stop()
    with failures_shown():
        yield
    _remember_address(title)
    confirm_address()


@contextmanager
def failures_shown() -> Iterator[None]:
    """Show a failure in place, and go on with the rest of the page. Dialogs and fragments need their own."""
    try:
        yield
    except TopicScopeError as error:
        notice(str(error), "error")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that names the current stage and leaves when the work ends."""
    place = st.empty()

    def show(stage: str, done: float | None) -> None:
        place.progress(min(done or 0.0, 1.0), as_label(stage))

    try:
        yield show
    finally:
        place.empty()


def long_task_button[T](label: str, subject: str, task: Callable[[Progress], T], **style: Any) -> T | None:
    """A button that runs `task` under a progress bar, and gives its result once.

    Any other click restarts the page and would end the task, so the request is kept until it is done.
    """
    request = f"requested_{label}_{subject}"
    st.button(label, on_click=st.session_state.update, args=({request: True},), **style)
    if not st.session_state.get(request):
        return None
    try:
        with progress_bar() as progress:
            result = task(progress)
    except Exception:  # Streamlit's restarts are not of this class
        del st.session_state[request]
        raise
    del st.session_state[request]
    return result


def scroll_to(key: str) -> None:
    """Bring the element with this key to the top of the window, as far as the page's length allows."""
    script = f'document.querySelector(".st-key-{key}")?.scrollIntoView({{ behavior: "smooth" }})'
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _navigation(offered: list[str], current: str) -> None:
    """Each link keeps the collection, and leads back to what its page last showed of it."""
    collection, last_seen = _known_collection(), _remember_address(current)
    with st.container(key="navigation", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html('<div class="ts-brand">Topic<span>Scope</span></div>', width="content")
        for name in offered:
            address = last_seen.get((name, collection), {"collection": collection}) if collection else {}
            with st.container(key="current_page" if name == current else None, width="content"):
                st.page_link(PAGES[name], label=name, query_params=address)


def _remember_address(title: str) -> dict[tuple[str, str | None], dict[str, list[str]]]:
    """The session's last address for each page and collection."""
    last_seen = st.session_state.setdefault("last_addresses", {})
    last_seen[title, st.query_params.get("collection")] = read_address()
    return last_seen


def _known_collection() -> str | None:
    id = st.query_params.get("collection")
    try:
        return find_collection(id).id if id else None
    except TopicScopeError:  # the page itself says what is wrong
        return None
