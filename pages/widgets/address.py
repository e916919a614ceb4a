"""Keeping what a page shows in its address, so that it survives reload, Back, Forward and a server restart.

Read the address with `st.query_params`. Anyone can type an address, so treat its values as typed input.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st

Value = str | int | Sequence[str] | None


def read_address() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def change_address(**values: Value) -> None:
    """Set some parameters and keep the rest, as one step of the browser's history. None removes one."""
    current = read_address()
    changed = {name: texts for name, value in (current | values).items() if (texts := _texts(value))}
    if changed != current:
        st.query_params.from_dict(changed)


def number_in_address(name: str, lowest: int, highest: int) -> int | None:
    """A whole number, brought within the limits. None if the parameter is absent or is no number."""
    typed = st.query_params.get(name, "")[:9]
    return min(max(int(typed), lowest), highest) if typed.isdecimal() else None


def in_address(name: str, options: Iterable[object]) -> dict[str, Any]:
    """Arguments that tie a widget to the parameter `name`: `st.tabs(labels, **in_address("tab", labels))`.

    The parameter holds the chosen option as text. Where it names no option, the first is chosen.
    Streamlit's own `bind` would store a select box's label, which changes when a collection is renamed.
    """
    key, by_text = f"address_{name}", {str(option): option for option in options}
    chosen = by_text.get(st.query_params.get(name, ""), next(iter(by_text.values())))
    if key not in st.session_state or st.session_state[key] != chosen:
        st.session_state[key] = chosen

    def write() -> None:
        option = st.session_state[key]
        change_address(**{name: None if option is None else str(option)})

    return {"key": key, "on_change": write}


def _texts(value: Value) -> list[str]:
    if isinstance(value, str | int):
        return [] if value == "" else [str(value)]
    return list(value or ())
