"""Letting the user say which sheet, column and encoding to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from topicscope.core.errors import TopicScopeError
from topicscope.core.papers.fields import FIELD_LABELS
from topicscope.core.papers.formats.decoding import ENCODING_NAMES
from topicscope.core.papers.read import read_files
from topicscope.core.papers.reading import Reading, TableReport, UnclearTextColumn

from ..text import as_label, paragraph
from .upload_job import UploadJob

_FIELDS = ("title", "abstract", "year", "authors", "venue", "doi", "url", "citations", "type", "id")


@dataclass
class Upload:
    """Files, how the user wants them read, and what came of it."""

    key: str
    files: Sequence[tuple[str, bytes]]
    columns: dict[str, dict[str, Sequence[str]]] = field(default_factory=dict)
    """By table and field."""
    sheets: dict[str, Sequence[str]] = field(default_factory=dict)
    """The names of each workbook's tables to read."""
    encoding: str = ""
    outcome: Reading | TopicScopeError | None = None
    job: UploadJob | None = None
    failure: str = ""
    """Why the last mapping failed."""
    revision: int = 0
    """Part of the widgets' keys, so that they show what was read after each change."""

    def changed(self) -> None:
        self.outcome, self.failure = None, ""
        self.revision += 1

    def stop_mapping(self) -> None:
        if self.job:
            self.job.stop()
        self.job = None

    def forget_choices(self) -> None:
        self.columns, self.sheets, self.encoding = {}, {}, ""
        self.changed()


def read_or_ask(upload: Upload) -> Reading | None:
    """The files' papers, or None while a question about a text column is open."""
    if upload.outcome is None:
        sheets = [name for names in upload.sheets.values() for name in names]
        with st.spinner("Reading"):
            try:
                upload.outcome = read_files(
                    upload.files, columns=upload.columns, sheets=sheets, encoding=upload.encoding
                )
            except TopicScopeError as error:
                upload.outcome = error
    if isinstance(upload.outcome, Reading):
        return upload.outcome
    if upload.columns or upload.sheets or upload.encoding:
        st.button(
            "Forget my choices of sheets and columns",
            key=f"{upload.key}_forget",
            on_click=upload.forget_choices,
        )
    if not isinstance(upload.outcome, UnclearTextColumn):
        raise upload.outcome
    _ask_text_column(upload, upload.outcome)
    return None


def offer_changes(upload: Upload, reading: Reading) -> None:
    tables = {table.name: table for file in reading.files for table in file.tables if table.fields}
    encodings = [file.encoding for file in reading.files if file.encoding]
    if not tables and not encodings:
        return
    with st.expander("Change how they are read"):
        if encodings:
            current = encodings[0]
            st.selectbox(
                "Encoding",
                list(dict.fromkeys((current, *ENCODING_NAMES))),
                format_func=lambda name: ENCODING_NAMES.get(name, name),
                **_on_change(upload, "encoding", partial(setattr, upload, "encoding")),
            )
        for position, file in enumerate(reading.files):
            if len(file.tables) > 1:
                names = {table.name: table.sheet for table in file.tables}
                st.multiselect(
                    f"Sheets of {as_label(file.name)}",
                    names,
                    [table.name for table in file.tables if not table.left_out],
                    format_func=names.__getitem__,
                    **_on_change(upload, f"sheets_{position}", partial(upload.sheets.__setitem__, file.name)),
                )
        if len(tables) > 1:
            _offer_columns(upload, tables[st.selectbox("Columns of", tables, key=f"{upload.key}_table")])
        elif tables:
            _offer_columns(upload, *tables.values())


def _offer_columns(upload: Upload, table: TableReport) -> None:
    fields = (*_FIELDS, "topics") if "topics" in table.columns else _FIELDS
    with st.container(horizontal=True):
        for name in fields:
            label = FIELD_LABELS[name]
            st.multiselect(
                label[0].upper() + label[1:],
                table.columns,
                table.fields.get(name, ()),
                placeholder="No column",
                width=230,
                **_on_change(upload, f"{name}_{table.name}", partial(_choose, upload, table.name, name)),
            )


def _ask_text_column(upload: Upload, question: UnclearTextColumn) -> None:
    paragraph(f"Which column of {question.file} holds the text?")
    preview = {
        name: [row[column] for row in question.preview] for column, name in enumerate(question.columns)
    }
    st.dataframe(preview, hide_index=True)
    st.selectbox(
        "Text column",
        question.columns,
        index=None,
        label_visibility="collapsed",
        **_on_change(upload, "text", lambda column: _choose(upload, question.file, "abstract", [column])),
    )


def _choose(upload: Upload, table: str, name: str, columns: Sequence[str]) -> None:
    upload.columns.setdefault(table, {})[name] = columns


def _on_change(upload: Upload, name: str, store: Callable[[Any], None]) -> dict[str, Any]:
    """A widget's key, and a callback that stores its value and has the files read again."""
    key = f"{upload.key}_{upload.revision}_{name}"

    def change() -> None:
        store(st.session_state[key])
        upload.changed()

    return {"key": key, "on_change": change}
