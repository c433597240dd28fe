"""Rows of text cells, from CSV and JSON Lines."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from measurand.core.errors import InputError
from measurand.core.progress import Warn
from measurand.formats.decoding import bounded_lines, open_text, storable
from measurand.formats.limits import DOCUMENT_CHARACTERS
from measurand.formats.sources import SourceFile

# Says whether a row's cells are the header, which lets a reader pass over titles and find the delimiter.
IsHeader = Callable[[list[str]], bool]

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20
_QUOTING = "Put double quotes around a cell that holds a delimiter or a line break, and double any quote inside it."

csv.field_size_limit(max(csv.field_size_limit(), DOCUMENT_CHARACTERS))


@dataclass(frozen=True, slots=True)
class Row:
    cells: dict[str, str]
    where: str
    bytes_read: int


def _csv_rows(file: SourceFile, is_header: IsHeader, warn: Warn) -> Iterator[Row]:
    with open_text(file, warn) as stream:
        lines = bounded_lines(stream, file.label)
        head = list(islice(lines, _HEADER_WITHIN))
        skipped, delimiter = _find_header(head, is_header)
        if any(line.strip(f"{_DELIMITERS} \r\n") and not line.startswith("sep=") for line in head[:skipped]):
            warn(f"{file.label}: the header is on line {skipped + 1}, and what stands above it was left out.")
        header: list[str] = []
        for cells, where in _records(chain(head[skipped:], lines), delimiter, file.label, skipped):
            if not header:
                header = _column_names(cells, where)
            elif len(cells) < len(header) or any(cell.strip() for cell in cells[len(header) :]):
                what = f"The header has {len(header)} columns, but this row has {len(cells)}."
                raise InputError(what, where=where, fix=_QUOTING)
            elif len(header) > 1 and [cell.strip() for cell in cells] == header:
                warn(f"{where}: the header stands here again, and was left out.")
            else:
                yield Row(dict(zip(header, cells, strict=False)), where, stream.buffer.tell())


def _find_header(head: list[str], is_header: IsHeader) -> tuple[int, str]:
    """Its line and delimiter. Failing that, the first line, so that the error can list the columns there."""
    for number, line in enumerate(head):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                if is_header(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])):
                    return number, delimiter
    return 0, max(_DELIMITERS, key="".join(head[:1]).count)


def _records(lines: Iterator[str], delimiter: str, label: str, skipped: int) -> Iterator[tuple[list[str], str]]:
    """Rows that aren't empty, each with the line on which it starts."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    while True:
        where = f"{label}, line {skipped + reader.line_num + 1}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            what = f"A quoted cell in this row isn't closed properly, or is too long ({error})."
            raise InputError(what, where=where, fix=_QUOTING) from None
        if any(cell.strip() for cell in cells):
            yield [storable(cell) for cell in cells], where


def _column_names(cells: list[str], where: str) -> list[str]:
    while not cells[-1].strip():
        cells.pop()
    names = [cell.strip() or f"column {number}" for number, cell in enumerate(cells, 1)]
    _refuse_repeats(names, where)
    return names


def _refuse_repeats(names: list[str], where: str) -> None:
    if len(set(names)) < len(names):
        name = Counter(names).most_common(1)[0][0]
        raise InputError(f"Two columns are named '{name[:40]}'.", where=where, fix="Rename one.")


class _Pairs(dict[str, object]):
    """A JSON object that remembers its keys as written, since a repeated key would hide a value."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.names = [storable(name).strip() for name, _ in pairs]


def _jsonl_rows(file: SourceFile, _: IsHeader, warn: Warn) -> Iterator[Row]:
    fix = 'Write one object on each line, such as {"id": "n1", "text": "..."}.'
    with open_text(file, warn) as stream:
        for number, line in enumerate(bounded_lines(stream, file.label), 1):
            if not line.strip():
                continue
            where = f"{file.label}, line {number}"
            try:
                record = json.loads(line.lstrip("\ufeff"), object_pairs_hook=_Pairs)
            except json.JSONDecodeError as error:
                what = f"This is not valid JSON ({error.msg.removesuffix(' at')} at column {error.pos + 1})."
                raise InputError(what, where=where, fix=fix) from None
            except (RecursionError, ValueError):
                raise InputError("This JSON is nested too deeply, or has an endless number.", where=where) from None
            if not isinstance(record, _Pairs):
                raise InputError("This line is not a JSON object.", where=where, fix=fix)
            _refuse_repeats(record.names, where)
            yield Row(dict(zip(record.names, map(_cell, record.values()), strict=True)), where, stream.buffer.tell())


def _cell(value: object) -> str:
    if value is None or value != value:  # pandas writes a missing value as NaN.
        return ""
    if isinstance(value, float) and value.is_integer():  # And it turns whole-number ids with gaps into floats.
        value = int(value)
    return storable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


TABLE_READERS = {".csv": _csv_rows, ".tsv": _csv_rows, ".jsonl": _jsonl_rows, ".ndjson": _jsonl_rows}


def read_rows(file: SourceFile, is_header: IsHeader, warn: Warn) -> Iterator[Row]:
    if file.suffix not in TABLE_READERS:
        raise InputError("This is not a table.", where=file.label, fix=f"Use one of: {', '.join(TABLE_READERS)}.")
    return TABLE_READERS[file.suffix](file, is_header, warn)
