"""One page of a long result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, Select, func, select
from sqlalchemy.orm import Session


@dataclass(frozen=True)
class Page:
    rows: Sequence[Row[*tuple[Any, ...]]]
    number: int
    size: int
    total: int

    @property
    def last(self) -> int:
        return _last(self.total, self.size)


def paged(session: Session, query: Select[*tuple[Any, ...]], number: int, size: int = 25) -> Page:
    """A number past either end gives the nearest page."""
    total = session.scalar(select(func.count()).select_from(query.order_by(None).subquery())) or 0
    number = min(max(number, 1), _last(total, size))
    return Page(session.execute(query.limit(size).offset((number - 1) * size)).all(), number, size, total)


def _last(total: int, size: int) -> int:
    return max(1, -(-total // size))
