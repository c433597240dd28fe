"""Finding a phrase in any case, alike on both databases."""

from sqlalchemy import ColumnElement, SQLColumnExpression
from sqlalchemy.orm import Session


def holds(session: Session, text: SQLColumnExpression[str | None], phrase: str) -> ColumnElement[bool]:
    # SQLite's LIKE ignores the case of ASCII by itself, and is many times quicker than our lower().
    if phrase.isascii() and session.get_bind().dialect.name == "sqlite":
        return text.contains(phrase, autoescape=True)
    return text.icontains(phrase, autoescape=True)
