"""Users' SQL, which can only read the public views."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from measurand.core.errors import QueryError
from measurand.formats.decoding import storable
from measurand.services.workspace import Workspace
from measurand.store.querying import sqlite
from measurand.store.querying.result import Result
from measurand.store.views import public_views, view_columns


@dataclass(frozen=True)
class ViewSchema:
    name: str
    description: str
    columns: list[str]


def run(
    workspace: Workspace,
    query: str,
    *,
    author_id: int | None = None,
    seconds: float | None = None,
    trusted: bool = False,
) -> AbstractContextManager[Result]:
    """Streams the rows. `trusted` says that the caller can open the database anyway, as on the command line."""
    if not query.strip():
        raise QueryError("The query is empty.", fix="Try: SELECT * FROM filled_slots")
    if storable(query) != query:
        raise QueryError("The query holds a NUL or a broken character.")
    database, settings = workspace.database, workspace.settings
    if database.is_sqlite:
        return sqlite.run_query(database, query, seconds=seconds, scratch=settings.folder("scratch"))
    from measurand.store.querying import postgresql  # Its driver is slow to import.

    return postgresql.run_query(database, query, seconds=seconds, reader_url=settings.reader_url, trusted=trusted)


def schema(workspace: Workspace) -> list[ViewSchema]:
    with workspace.database.engine.connect() as connection:
        views = public_views(connection.dialect.name)
        return [ViewSchema(view.name, view.description, view_columns(connection, view.name)) for view in views]
