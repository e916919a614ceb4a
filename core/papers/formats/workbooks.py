"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Sequence
from itertools import chain

from python_calamine import CalamineError, CalamineWorkbook

from ..reading import UnreadableFile
from .parsed import Parsed
from .tables import SAMPLE_ROWS, UNKNOWN, Row, find_header, read_table


def read_workbook(file: str, data: bytes, text_columns: Sequence[str]) -> Parsed:
    """Every sheet that has papers, or failing that the largest sheet."""
    sheets = _sheets(data)
    if not sheets:
        raise UnreadableFile("its sheets are empty. Export the papers again.")
    kinds = [find_header([list(cells) for _, cells in rows[:SAMPLE_ROWS]]).kind for rows in sheets]
    if max(kinds) == UNKNOWN:
        sheets = [max(sheets, key=lambda rows: sum(len(cell) for _, cells in rows for cell in cells))]
    else:
        sheets = [rows for rows, kind in zip(sheets, kinds, strict=True) if kind == max(kinds)]
    tables = [read_table(file, "spreadsheet", rows, text_columns) for rows in sheets]
    return Parsed(
        tables[0].format if len(tables) == 1 else f"spreadsheet with {len(tables)} sheets of papers",
        "row",
        chain.from_iterable(table.entries for table in tables),
        tuple(column for table in tables for column in table.columns),
    )


def _sheets(data: bytes) -> list[list[Row]]:
    sheets: list[list[Row]] = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            suffix = f" of sheet {name}" if len(workbook.sheet_names) > 1 else ""
            rows = enumerate(sheet.to_python(), 1 + (sheet.start or (0,))[0])
            sheets.append([(f"{number}{suffix}", list(map(_text, row))) for number, row in rows if any(row)])
    except CalamineError as error:
        raise UnreadableFile(
            "it does not open as a workbook: it may be damaged, have a password, or have a stray cell far out. "
            "Save the papers again as .xlsx or CSV."
        ) from error
    return [rows for rows in sheets if rows]


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).replace("_x000D_", "")
