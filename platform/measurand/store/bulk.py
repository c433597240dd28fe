"""Writing many rows at the database's own speed."""

import json
import time
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from measurand.store.database import GAP_SECONDS, Database
from measurand.store.models.base import Base

_DELETED_AT_A_TIME = 20_000
_WORTH_ANALYSING = 2000


def insert_rows(session: Session, model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    """All rows have the same keys, and give every column that has no default in the database itself."""
    if not rows:
        return
    connection = session.connection()
    if connection.dialect.name == "sqlite":
        connection.execute(insert(model), rows)
    else:
        _copy(connection, model, rows)


def _copy(connection: Connection, model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    names = list(rows[0])
    quote, driver_error = connection.dialect.identifier_preparer.quote, connection.dialect.loaded_dbapi.Error
    statement = f"COPY {quote(model.__tablename__)} ({', '.join(map(quote, names))}) FROM STDIN"
    cursor: Any = connection.connection.cursor()
    try:
        with cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row([json.dumps(row[name]) if isinstance(row[name], dict) else row[name] for name in names])
    except driver_error as error:  # As any other statement would raise it, so that a full disk is called one.
        if is_lost := cursor.connection.broken:
            connection.invalidate()
        raise DBAPIError.instance(
            statement, None, error, driver_error, connection_invalidated=is_lost, dialect=connection.dialect
        ) from None


def delete_in_batches(database: Database, model: Any, condition: ColumnElement[bool]) -> None:
    """For hidden rows. One transaction for millions of them would keep reviewers waiting."""
    some = select(model.id).where(condition)
    while True:
        with database.read() as session:
            if session.scalar(some.limit(1)) is None:
                return
        with database.write() as session:
            batch = delete(model).where(model.id.in_(some.limit(_DELETED_AT_A_TIME).correlate(None)))
            session.execute(batch, execution_options={"synchronize_session": False})
        if database.is_sqlite:
            time.sleep(GAP_SECONDS)


def refresh_statistics(session: Session, added: int, *models: type[Base]) -> None:
    """PostgreSQL notices a bulk write only a minute later, and until then plans as if the rows weren't there.

    This waits for a table's lock, which autovacuum gives up within a second. Without the statistics, an import's
    time grows with the square of its size.
    """
    if added >= _WORTH_ANALYSING and session.get_bind().dialect.name == "postgresql":
        session.execute(text(f"ANALYZE {', '.join(model.__tablename__ for model in models)}"))


def upsert(session: Session, model: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes `on_conflict_do_nothing` or `on_conflict_do_update`, which both databases have."""
    return sqlite.insert(model) if session.connection().dialect.name == "sqlite" else postgresql.insert(model)
