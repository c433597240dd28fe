"""Excel workbooks, read a row at a time."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import IO, Any

from measurand.core.errors import InputError, suggest
from measurand.core.progress import Warn
from measurand.formats.limits import EXCEL_CELL_CHARACTERS, EXCEL_ROWS
from measurand.formats.packed import open_office_file, parsing
from measurand.formats.sources import SourceFile
from measurand.formats.tables.rows import (
    HEADER_WITHIN,
    IsHeader,
    Row,
    as_text,
    column_names,
    is_below_a_table,
    is_blank,
    likeliest_header,
)

# How Excel stores a control character, such as the carriage return of a line break.
_ESCAPED = re.compile("_x(00[01][0-9A-F])_")

_Line = tuple[list[str], str]


def sheet_names(file: SourceFile) -> list[str]:
    with _opened(file) as (book, _):
        return [sheet.title for sheet in book.worksheets]


@contextmanager
def _opened(file: SourceFile) -> Iterator[tuple[Any, IO[bytes]]]:
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # About styles and extensions, which hold no cells.
    with (
        open_office_file(file, "an Excel workbook") as stream,
        parsing(file, "an Excel workbook"),
        closing(load_workbook(stream, read_only=True, data_only=True, keep_links=False)) as book,
    ):
        yield book, stream


def excel_rows(file: SourceFile, is_header: IsHeader, warn: Warn) -> Iterator[Row]:
    """The chosen sheet, or else every one that has a header. Failing that the first, so that its columns are listed."""
    with _opened(file) as (book, stream):
        titles = [sheet.title for sheet in book.worksheets]
        if file.sheet and file.sheet not in titles:
            raise InputError(f"There is no sheet '{file.sheet}'.", where=file.label, fix=suggest(file.sheet, titles))
        chosen = [book[file.sheet]] if file.sheet else book.worksheets
        sheets = [(sheet, _lines(sheet, file.label, warn)) for sheet in chosen]
        heads = [list(islice(lines, HEADER_WITHIN)) for _, lines in sheets]
        starts = [_header_at([cells for cells, _ in head], is_header) for head in heads]
        if any(heads) and all(start is None for start in starts):
            first = next((i for i, head in enumerate(heads) if len(head) > 1 and len(head[-1][0]) > 1), 0)
            starts[first] = likeliest_header([cells for cells, _ in heads[first]])
        for (sheet, lines), head, start in zip(sheets, heads, starts, strict=True):
            if not head:
                continue
            if start is None:
                warn(f"{file.label}: the sheet '{sheet.title}' lacks the columns that are needed, and was left out.")
                continue
            header, where = head[start]
            if start:
                warn(f"{where}: this is the header, and what stands above it was left out.")
            for cells, where in chain(head[start + 1 :], lines):
                width = max(len(header), len(cells))
                names = column_names(_padded(header, width), head[start][1])
                yield Row(dict(zip(names, _padded(cells, width), strict=True)), where, stream.tell())


def _header_at(rows: list[list[str]], is_header: IsHeader) -> int | None:
    return next((i for i, cells in enumerate(rows) if is_header(cells) and not is_below_a_table(cells, rows[:i])), None)


def _lines(sheet: Any, label: str, warn: Warn) -> Iterator[_Line]:
    """Rows that aren't empty."""
    sheet.reset_dimensions()  # Some programs state too few rows, and the rest would be missed.
    for number, row in enumerate(sheet.iter_rows(), 1):
        where = f"{label}, sheet '{sheet.title}', row {number}"
        if number > EXCEL_ROWS:
            raise InputError(f"This has more than Excel's {EXCEL_ROWS:,} rows, so it is damaged.", where=where)
        cells = [_as_shown(cell, where) for cell in row]
        if any(len(cell) == EXCEL_CELL_CHARACTERS for cell in cells):
            warn(f"{where}: a cell is as long as Excel allows, so its text was probably cut short.")
        if not is_blank(cells):
            yield cells, where


def _as_shown(cell: Any, where: str) -> str:
    if isinstance(cell.value, str):
        return as_text(_ESCAPED.sub(lambda match: chr(int(match[1], 16)), cell.value), where)
    text = as_text(cell.value, where)
    # An id such as 007 is often the number 7 in the format 000.
    return text.zfill(len(cell.number_format)) if text.isdigit() and not cell.number_format.strip("0") else text


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))
