"""A row for any table, with values that are easily damaged."""

from datetime import date, datetime

from sqlalchemy import JSON, select

AWKWARD = "Tab\t, line\r\n, \\N, \\., 'quotes\", é and 🫀"
SAMPLES = {
    str: AWKWARD,
    int: 1,
    float: 0.1 + 0.2,
    bool: True,
    bytes: bytes(range(256)),
    date: date(1999, 12, 31),
    datetime: datetime(2020, 2, 29, 1, 2, 3, 456789),
}


def fill_empty_tables(connection, metadata):
    for table in metadata.sorted_tables:
        if not connection.execute(select(table)).first():
            connection.execute(table.insert().values({column: sample(connection, column) for column in table.columns}))


def sample(connection, column):
    for key in column.foreign_keys:
        return connection.scalar(select(key.column).limit(1))
    return {"z": AWKWARD, "a": [None, 1.0]} if isinstance(column.type, JSON) else SAMPLES[column.type.python_type]
