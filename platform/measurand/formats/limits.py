"""Limits that keep an import's memory bounded."""

from measurand.core.errors import InputError

DOCUMENT_CHARACTERS = 20_000_000
# Ids are indexed, and PostgreSQL's index entries hold about 2,700 bytes.
ID_CHARACTERS = 500
# The unpacked XML of a Word or Excel file.
OFFICE_FILE_BYTES = 500 << 20
# Excel's own.
EXCEL_CELL_CHARACTERS = 32_767
EXCEL_ROWS = 1_048_576


def too_long(where: str) -> InputError:
    return InputError(
        f"This is longer than the limit of {DOCUMENT_CHARACTERS:,} characters for one document.",
        where=where,
        fix="Split it into several documents.",
    )
