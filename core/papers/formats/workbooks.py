"""Excel and OpenDocument workbooks."""

import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..choices import ReadingChoices
from ..clean import printable
from ..fields import VAGUE_NAMES, hinted_fields, normal_name
from ..reading import TableReport, UnclearTextColumn, UnreadableFile, table_name
from .cells import ABSTRACT_LENGTH, are_titles
from .parsed import Parsed
from .table_records import Table

_HIDDEN = "it is hidden"
_NOT_CHOSEN = "it was not chosen"
_NO_PAPERS = "it does not look like a list of papers"
_UNCLEAR = "several of its columns might hold the text"
_MAYBE_TITLES = "it may list titles, but no header says so"
_SPEAKS_OF_THE_BOOK = re.compile(
    r"(?i)\b(?:workbook|spreadsheet|(?:this|each|the \w+) (?:sheet|tab|file|row))\b"
)
_ABOUT_THE_BOOK = re.compile(
    r"(?i)read.?me|about|instruction|code.?book|dictionary|legend|glossary|criteria|strateg|^(?:info|notes?|help)\b"
)
_BIBLIOGRAPHIC = {"year", "authors", "doi", "venue"}


class Worksheet(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]
    """The rows that are not empty, by number. Their cells start at the first column that the sheet uses."""
    hidden: bool


def read_workbook(file: str, data: bytes, choices: ReadingChoices) -> Parsed:
    """The sheets that the user named, or else every visible sheet of papers, or else the largest visible one."""
    opened = open_sheets(data)
    sheets = [Table(file, sheet.rows, sheet.name) for sheet in opened]
    hidden = {sheet.name for sheet in opened if sheet.hidden}
    if not sheets:
        raise UnreadableFile("its sheets are empty. Export the papers again.")
    named = [sheet for sheet in sheets if choices.names_sheet(sheet.sheet, table_name(file, sheet.sheet))]
    visible = [sheet for sheet in sheets if sheet.sheet not in hidden]
    outcomes = {} if named else {sheet: _papers_or_reason(sheet, sheets, choices) for sheet in visible}
    if visible and not named and not any(isinstance(outcome, Parsed) for outcome in outcomes.values()):
        largest = max(visible, key=lambda sheet: sum(len(cell) for _, row in sheet.body for cell in row))
        # Beside a hidden sheet, a cover is no last resort: the refusal then names both.
        named = [] if hidden and outcomes[largest] == _NO_PAPERS else [largest]
    outcomes |= {sheet: sheet.read("spreadsheet", choices) for sheet in named}
    entries, reports, notes = [], [], []
    for sheet in sheets:
        outcome = outcomes.get(sheet, _HIDDEN if sheet.sheet in hidden else _NOT_CHOSEN)
        if isinstance(outcome, str):
            reports.append(TableReport(file, sheet.sheet, sheet.columns, {}, left_out=outcome))
            if outcome in (_HIDDEN, _UNCLEAR, _MAYBE_TITLES) and not choices.sheets:
                notes.append(
                    f"Sheet “{sheet.sheet}” of {file} was left out: {outcome}. To read it, choose it (--sheet)."
                )
        else:
            suffix = f" of sheet {sheet.sheet}" if len(sheets) > 1 else ""
            entries += [(f"{number}{suffix}", record) for number, record in outcome.entries]
            reports += outcome.tables or [TableReport(file, sheet.sheet, (), {}, len(list(outcome.entries)))]
    return Parsed("spreadsheet", "row", entries, tuple(reports), notes=tuple(notes))


def _papers_or_reason(sheet: Table, sheets: Sequence[Table], choices: ReadingChoices) -> Parsed | str:
    try:
        parsed = sheet.read("spreadsheet", choices)
    except UnreadableFile:
        return _NO_PAPERS
    except UnclearTextColumn:
        return _UNCLEAR if max(sheet.sample.lengths.values()) >= ABSTRACT_LENGTH / 2 else _NO_PAPERS
    chosen = choices.fields_for(table_name(sheet.file, sheet.sheet), sheet.columns)
    if not parsed.tables or chosen.get("abstract"):
        return parsed
    return _why_not_papers(sheet, parsed.tables[0], sheets) or parsed


def _why_not_papers(sheet: Table, report: TableReport, sheets: Sequence[Table]) -> str:
    """Nothing if a sheet lists papers, as opposed to describing the workbook or counting its rows."""
    title, abstract = (report.fields.get(field, ("",))[0] for field in ("title", "abstract"))
    names_abstracts = "abstract" in hinted_fields(abstract) and normal_name(abstract) not in VAGUE_NAMES
    described = len(_BIBLIOGRAPHIC & report.fields.keys())
    if names_abstracts or described > 1:
        return "" if report.records else _NO_PAPERS
    if _ABOUT_THE_BOOK.search(sheet.sheet) or _describes_others(sheet, sheets):
        return _NO_PAPERS
    if sheet.sample.lengths.get(abstract, 0) >= ABSTRACT_LENGTH:
        return ""
    is_named = "title" in hinted_fields(title)
    if title and are_titles(sheet.sample.filled[title]):
        return "" if is_named or described or abstract else _MAYBE_TITLES
    return "" if is_named and described else _NO_PAPERS


def _describes_others(sheet: Table, sheets: Sequence[Table]) -> bool:
    """Whether its rows speak of the workbook, or start with the names of its sheets or columns."""
    rows = sheet.sample.rows
    if sum(bool(_SPEAKS_OF_THE_BOOK.search(" ".join(row))) for row in rows) > len(rows) / 2:
        return True
    names = {
        normal_name(name) for other in sheets if other is not sheet for name in (other.sheet, *other.names)
    }
    labels = sheet.sample.filled[sheet.columns[0]]
    return sum(normal_name(label) in names for label in labels) > len(labels) / 2


def open_sheets(data: bytes) -> list[Worksheet]:
    """The sheets that have any cells."""
    sheets = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            numbered = enumerate(sheet.to_python(), 1 + (sheet.start or (0,))[0])
            if rows := [(number, list(map(_text, row))) for number, row in numbered if any(row)]:
                sheets.append(
                    Worksheet(printable(about.name).strip(), rows, about.visible != SheetVisibleEnum.Visible)
                )
    except CalamineError as error:
        raise UnreadableFile(
            "it does not open as a workbook: it may be damaged, have a password, or have a lone cell far out. "
            "Save the papers again as .xlsx or CSV."
        ) from error
    return sheets


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).replace("_x000D_", "")
