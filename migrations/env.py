"""Runs migrations on the connection that Measurand hands over, or else on the configured database."""

from alembic import context
from sqlalchemy import Connection

from measurand.core.settings import Settings
from measurand.store.database import Database
from measurand.store.models.base import Base
from measurand.store.schema import exclusive


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, render_as_batch=True)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with exclusive(Database.configured(Settings.from_environment())) as connection:
        migrate(connection)
