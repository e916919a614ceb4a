"""The options of a search, in its form and in the address."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import date

import streamlit as st

from topicscope.core.papers.provenance import SAMPLES, SearchOptions
from topicscope.core.papers.search import MAX_RESULTS, SOURCES
from topicscope.core.papers.search.sampling import RECENT_YEARS

_FEWEST_PAPERS = 20
_EARLIEST_LISTED = 1900
_ANY_YEAR = 0
_SAMPLES = {
    "mixed": ("Half top-ranked, half recent", "A field's classics and its present."),
    "best": ("Top-ranked", "OpenAlex favours much-cited papers, which are often old."),
    "recent": ("Recent", f"The top-ranked papers of the last {RECENT_YEARS} calendar years."),
}


def choose_options(options: SearchOptions) -> SearchOptions:
    """The widgets, filled in with `options`."""
    with st.container(horizontal=True):
        limit = st.number_input("Papers", min(_FEWEST_PAPERS, options.limit), MAX_RESULTS, options.limit, 20)
        first, last = _year("From year", options.first_year), _year("To year", options.last_year)
    sample = st.radio(
        "Which papers, if there are more hits",
        SAMPLES,
        SAMPLES.index(options.sample),
        format_func=lambda name: _SAMPLES[name][0],
        captions=[_SAMPLES[name][1] for name in SAMPLES],
    )
    books = st.checkbox("Include books, chapters and data sets", options.books)
    services = ["", *SOURCES]
    service = st.radio(
        "Source",
        services,
        services.index(options.service) if options.service in services else 0,
        format_func=lambda name: SOURCES[name].label if name else "OpenAlex, or another if it is down",
    )
    return SearchOptions(service or None, limit, first, last, sample, books)


def options_to(options: SearchOptions) -> dict[str, str]:
    """The parameters of an address. Defaults are left out."""
    changed = {
        name: value for name, value in asdict(options).items() if value != getattr(SearchOptions, name)
    }
    return {name: str(value).lower() for name, value in changed.items()}


def options_from(parameters: Mapping[str, str]) -> SearchOptions:
    """The inverse of `options_to`. Anyone can edit an address, so a bad value gives the nearest good one."""

    def number(name: str, lowest: int, highest: int) -> int | None:
        typed = parameters.get(name, "")[:9]
        return min(max(int(typed), lowest), highest) if typed.isdecimal() else None

    service = parameters.get("service")
    return SearchOptions(
        service if service in SOURCES else None,
        number("limit", _FEWEST_PAPERS, MAX_RESULTS) or SearchOptions.limit,
        number("first_year", 1000, 2999),
        number("last_year", 1000, 2999),
        next((name for name in SAMPLES if name == parameters.get("sample")), SearchOptions.sample),
        parameters.get("books") == "true",
    )


def _year(label: str, chosen: int | None) -> int | None:
    """A list, since Streamlit does not let a number box that starts with a value be emptied."""
    listed = {*range(_EARLIEST_LISTED, date.today().year + 1), *filter(None, [chosen])}
    years = [_ANY_YEAR, *sorted(listed, reverse=True)]
    year = st.selectbox(label, years, years.index(chosen or _ANY_YEAR), lambda year: str(year or "Any"))
    return year or None
