"""Recognising our own long exports, whose rows are values and not documents."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from measurand.formats.tables import Row

KEYS = ("corpus", "document", "patient_id", "date")
# A wide table's further columns for a slot, by the long table's column that each comes from.
WIDE_SUFFIXES = {"value_low": "low", "value_high": "high", "comparator": "comparator", "source": "source"}


def wide_name(slot: str, qualifier: str | None) -> str:
    return f"{slot}:{qualifier}" if qualifier else f"slot.{slot}" if slot in (*KEYS, "id", "text", "split") else slot


def table_of(row: Row) -> str | None:
    if not row.cells.keys() >= {*KEYS, "slot", "qualifier", "value", "value_low", "value_high", "category"}:
        return None
    return "mentions" if "start_offset" in row.cells else "filled"


def widened(rows: Iterable[Row]) -> Iterator[Row]:
    """A document's filled slots become one row, as in a wide table. The rows of other tables pass as they are."""
    for document, group in groupby(rows, lambda row: row.cells["document"] if table_of(row) == "filled" else None):
        if document is None:
            yield from group
            continue
        cells: dict[str, str] = {}
        for row in group:
            long = row.cells
            name = wide_name(long["slot"], long["qualifier"])
            cells |= {key: long[key] for key in KEYS} | {name: long["category"] or long["value"]}
            cells |= {f"{name}.{suffix}": long.get(column, "") for column, suffix in WIDE_SUFFIXES.items()}
        yield Row(cells, row.where, row.bytes_read)
