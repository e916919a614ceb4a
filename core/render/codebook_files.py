"""A map's topics as a codebook, to revise in a spreadsheet and import again."""

import io

lazy from xlsxwriter import Workbook

from ..analysis.codebook import COLUMNS, codebook_rows
from ..summary.topic_map import TopicMap
from .escaping import spreadsheet_csv


def to_codebook(topic_map: TopicMap, size: int) -> bytes:
    return spreadsheet_csv([COLUMNS, *codebook_rows(topic_map, size)])


def to_xlsx(topic_map: TopicMap, size: int) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Codebook")
        sheet.set_column(0, len(COLUMNS) - 1, 45, workbook.add_format({"num_format": "@"}))
        sheet.write_row(0, 0, COLUMNS, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(codebook_rows(topic_map, size), 1):
            for column, cell in enumerate(cells):
                sheet.write_string(row, column, cell)  # never a formula or a link
    return content.getvalue()
