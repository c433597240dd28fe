"""The public views: one NAME.sql each, whose opening comment describes it.

NAME.postgresql.sql takes its place where the SQL has to differ. Views hold no data, so they are not migrated
but replaced whenever a file changes. Add new columns last: that lets PostgreSQL replace a view in place, and
keep the grants and the users' own views that rest on it.
"""

from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from sqlalchemy import Connection

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class View:
    name: str
    description: str
    query: str


@cache
def public_views(dialect: str) -> tuple[View, ...]:
    views = []
    for path in sorted(_FOLDER.glob("*.sql")):
        if "." in path.stem:
            continue
        lines = path.read_text(encoding="utf-8").splitlines()
        description = " ".join(line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), lines))
        variant = path.with_suffix(f".{dialect}.sql")
        views.append(View(path.stem, description, (variant if variant.exists() else path).read_text(encoding="utf-8")))
    return tuple(views)


def view_columns(connection: Connection, name: str) -> list[str]:
    return list(connection.exec_driver_sql(f"SELECT * FROM {name} WHERE 1 = 0").keys())


def drop_views(connection: Connection) -> None:
    for view in public_views(connection.dialect.name):
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {view.name}")


def create_views(connection: Connection) -> None:
    create = "CREATE VIEW" if connection.dialect.name == "sqlite" else "CREATE OR REPLACE VIEW"
    for view in public_views(connection.dialect.name):
        connection.exec_driver_sql(f"{create} {view.name} AS\n{view.query}", execution_options={"no_parameters": True})
