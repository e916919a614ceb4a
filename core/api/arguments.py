"""Papers and providers, from whatever form the caller has them in."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..errors import TopicScopeError
from ..papers.choices import Columns, ReadingChoices
from ..papers.formats.headers import column_names
from ..papers.formats.objects import read_objects
from ..papers.ids import with_distinct_ids
from ..papers.intake import from_reading
from ..papers.notes import LONE_DOCUMENT, TITLES_ONLY
from ..papers.paper import Paper, is_missing
from ..papers.provenance import Provenance
from ..papers.read import File, is_named_content, read_files, reading_of
from ..papers.reading import Reading, UnclearTextColumn
from ..papers.search.sampling import SearchResult
from ..summary.topic_map import TopicMap
from ..wikipedia.choice import LIVE, choose_provider, default_choice
from ..wikipedia.provider import Provider

type Papers = (
    Iterable[Paper | Mapping[str, Any] | File | None]
    | pd.DataFrame
    | File
    | Reading
    | SearchResult
    | TopicMap
)
type Ids = Iterable[Paper | str | int] | Paper | str | int
type ProviderChoice = Provider | str | os.PathLike[str] | None

LOCAL = "local"
"""The provider when none is named: the user's local index if there is one, and never live Wikipedia."""

_ACCEPTED = "Give a list of Paper objects, strings or dicts, a DataFrame, or the paths of files."
_FILE_NAME = re.compile(r"(?i).*\.(?:[ct]sv|xlsx?|ods|ris|n?bib|ciw|enw|jsonl?|xml|txt|pdf|docx|zip|gz)")
_LONGEST_PATH = 250


@dataclass(frozen=True, eq=False)
class GivenPapers:
    papers: tuple[Paper, ...]
    """What to map. Duplicates are merged, unless the caller made the Paper objects."""
    origin: Provenance | None = None
    table: pd.DataFrame | None = None
    """The caller's own rows, where they gave rows."""
    row_papers: tuple[Paper, ...] = ()
    """The paper of each row, before merging. That of a row without text has only an id."""

    @property
    def in_order(self) -> tuple[Paper, ...]:
        """A paper for each thing that the caller gave, so that results line up with their rows."""
        return self.row_papers or self.papers


def as_papers(given: Papers, columns: Columns | None = None, *, to_map: bool = False) -> GivenPapers:
    """Warns of what was amiss in reading. What only weakens a map is said only if they are `to_map`."""
    try:
        found = _papers(given, columns)
    except UnclearTextColumn as question:
        raise TopicScopeError(
            f"Which column of {question.file} holds the text? Name it with columns={{'abstract': NAME}}, "
            f"among: {', '.join(question.columns)}."
        ) from None
    if not isinstance(given, Reading | SearchResult | TopicMap):
        for note in found.origin.notes if found.origin else ():
            if to_map or note not in (LONE_DOCUMENT, TITLES_ONLY):
                warnings.warn(note, stacklevel=3)
    return found


def as_provider(given: ProviderChoice) -> Provider | None:
    """Live Wikipedia is used only where the caller names it."""
    if isinstance(given, str) and given == LOCAL:
        if default_choice() != LIVE:
            return choose_provider()
        warnings.warn(
            "There is no local index, so no Wikipedia is used. Give the provider 'live' to look phrases up "
            "online, or 'none' to say that you want none.",
            stacklevel=3,
        )
        return None
    if isinstance(given, os.PathLike):
        return choose_provider(os.path.join(os.curdir, given))  # noqa: PTH118 (so that ./live is a folder)
    if isinstance(given, str) and given:
        return choose_provider(given)
    if given is None or hasattr(given, "facts"):
        return given  # type: ignore[return-value]
    raise TopicScopeError(
        f"{given!r:.40} is no provider. Give 'live', 'none', the folder of an index, or a provider object."
    )


def _papers(given: Any, columns: Columns | None) -> GivenPapers:
    if isinstance(given, TopicMap):
        return GivenPapers(given.papers, given.provenance)
    if isinstance(given, SearchResult):
        return GivenPapers(given.papers, Provenance("Papers", source=given.source, notes=given.notes))
    if isinstance(given, Reading):
        return GivenPapers(given.papers, from_reading(given).origin)
    if isinstance(given, str) and not is_file(given):
        given = ("the text", given.encode(errors="replace"))
    if is_file(given) or isinstance(given, Paper):
        given = [given]
    if isinstance(given, pd.DataFrame | pd.Series | Mapping):
        return _from_table(_table_of(given), columns)
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise TopicScopeError(f"An object of type {type(given).__name__} is not papers. {_ACCEPTED}")
    return _from_items(list(given), columns)


def _from_items(items: list[Any], columns: Columns | None) -> GivenPapers:
    if not items:
        raise TopicScopeError(f"There are no papers. {_ACCEPTED}")
    if all(isinstance(item, Paper) for item in items):
        named = items if all(item.ids for item in items) else with_distinct_ids(items, [""] * len(items))
        return GivenPapers(tuple(named))
    if all(map(is_file, items)):
        return _papers(read_files(items, columns=columns), None)
    filled = [item for item in items if not is_missing(item)]
    if all(isinstance(item, str) for item in filled):
        return _from_table(pd.DataFrame({"text": items}), {"abstract": "text"})
    if all(isinstance(item, Mapping) for item in filled):
        # As objects, or a column of whole numbers with gaps would turn into floats and long ids be rounded.
        rows = [{} if is_missing(item) else dict(item) for item in items]
        return replace(_from_table(pd.DataFrame(rows, dtype=object), columns), table=pd.DataFrame(rows))
    kinds = " and ".join(sorted({type(item).__name__ for item in filled}))
    raise TopicScopeError(f"A list of {kinds} is not papers. {_ACCEPTED}")


def _table_of(given: Any) -> pd.DataFrame:
    """A DataFrame of itself, of a Series of texts, of a dict of columns, or of the dict of one paper."""
    if isinstance(given, pd.Series):
        return given.to_frame("text" if given.name is None else given.name)
    is_one_paper = isinstance(given, Mapping) and any(isinstance(value, str) for value in given.values())
    try:
        return pd.DataFrame([given] if is_one_paper else given).copy()
    except (ValueError, TypeError) as error:
        raise TopicScopeError(f"This dict is not a table of papers ({error}). {_ACCEPTED}") from None


def _from_table(table: pd.DataFrame, columns: Columns | None) -> GivenPapers:
    if table.empty:
        raise TopicScopeError(f"The table has no papers. {_ACCEPTED}")
    keys = column_names([" ".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in table])
    objects = [
        (row, dict(zip(keys, map(_plain_value, cells), strict=True)))
        for row, cells in enumerate(table.itertuples(index=False, name=None))
    ]
    choices = ReadingChoices.of(keys if len(keys) == 1 and not columns else None, columns, None, None)
    parsed = read_objects("the table", "table", "row", objects, choices)
    # A row without an id goes by its label, so that ids lead back to the caller's table.
    labels = list(map(str, table.index if table.index.is_unique else range(len(table))))
    entries = [
        (row, {"id": labels[int(row)], **record})
        for row, record in parsed.entries
        if isinstance(record, dict)
    ]
    reading = reading_of([("the table", parsed._replace(entries=entries))], choices)
    skipped, records = {skip.position for skip in reading.files[0].skipped}, iter(reading.records)
    row_papers = tuple(
        Paper((label,)) if row in skipped else next(records) for row, label in enumerate(labels)
    )
    origin = replace(from_reading(reading).origin, name="Papers", source="a table")
    return GivenPapers(reading.papers, origin, table, row_papers)


def _plain_value(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, np.ndarray | tuple | set):
        return [_plain_value(item) for item in value]
    return None if is_missing(value) else value


def is_file(value: object) -> bool:
    """A string is a file's name if such a file exists, or if it ends as one does."""
    if not isinstance(value, str):
        return isinstance(value, os.PathLike) or is_named_content(value)
    return len(value) < _LONGEST_PATH and (bool(_FILE_NAME.fullmatch(value)) or os.path.exists(value))  # noqa: PTH110


def as_ids(given: Ids) -> tuple[str, ...]:
    papers = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return tuple(paper.id if isinstance(paper, Paper) else str(paper) for paper in papers)


def check_count(name: str, count: int) -> int:
    if not isinstance(count, Integral) or count < 1:
        raise TopicScopeError(f"{name} must be a whole number from 1 up, not {count!r:.40}.")
    return int(count)


def check_query(query: str | None) -> str:
    if not isinstance(query, str | None):
        raise TopicScopeError(
            f"The query names the papers' subject, so it must be a string, not {query!r:.40}."
        )
    return query or ""
