"""Finding concordance lines: by their words, their number, their cluster, and whether a rule covers them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import ColumnElement, Row, Select, func, or_, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from measurand.rules.line import MEASURES
from measurand.services import runs
from measurand.services.paging import Page, paged
from measurand.services.sampling import in_splits
from measurand.store.models.corpora import Document
from measurand.store.models.discovery import Membership, SuggestedMatch
from measurand.store.models.runs import Run
from measurand.store.models.values import ConcordanceLine as Line
from measurand.store.models.values import SlotValue
from measurand.store.word_order import nearest_words

NO_UNIT = "none"
PAGE_SIZE = 50
IS_MEASURE = Line.kind.in_(MEASURES)

AtNumber = type[Line | Membership | SuggestedMatch | SlotValue]
Query = Select[*tuple[Any, ...]]
Rows = Sequence[Row[*tuple[Any, ...]]]


def same_number(one: AtNumber, other: AtNumber) -> ColumnElement[bool]:
    return (one.document_id == other.document_id) & (one.start_offset == other.start_offset)


@dataclass(frozen=True)
class Scope:
    """A corpus as its last discovery and its last extraction left it. Either may be missing."""

    corpus_id: int
    discovery: Run | None
    extraction: Run | None

    @classmethod
    def of(cls, session: Session, corpus_id: int) -> Self:
        return cls(corpus_id, runs.current(session, corpus_id, "discover"), runs.current(session, corpus_id, "extract"))

    @property
    def has_lines(self) -> bool:
        return bool(self.discovery or self.extraction)

    @property
    def documents(self) -> ColumnElement[bool]:
        last = max((run.last_document_id for run in (self.discovery, self.extraction) if run), default=0)
        return (Document.corpus_id == self.corpus_id) & (Document.id <= last)

    @property
    def discovery_id(self) -> int:
        return self.discovery.id if self.discovery else 0

    @property
    def extraction_id(self) -> int:
        return self.extraction.id if self.extraction else 0

    def membership_of(self, model: AtNumber) -> ColumnElement[bool]:
        return same_number(Membership, model) & (Membership.run_id == self.discovery_id)

    def covers(self, model: AtNumber) -> ColumnElement[bool]:
        """A number is covered when a rule made it a slot's mention, in any context and even a doubtful one."""
        return self._mention_of(model, SlotValue.id).exists()

    def lines(self) -> Query:
        """Rows of a line, its document's name, its cluster and its slot."""
        slot = self._mention_of(Line, SlotValue.slot).order_by(SlotValue.id).limit(1).scalar_subquery()
        query = select(Line, Document.name.label("document"), Membership.cluster, slot.label("slot"))
        return query.join_from(Line, Document).outerjoin(Membership, self.membership_of(Line)).where(self.documents)

    def _mention_of(self, model: AtNumber, column: InstrumentedAttribute[Any]) -> Query:
        return select(column).where(same_number(SlotValue, model), SlotValue.run_id == self.extraction_id)


@dataclass(frozen=True)
class Filters:
    phrase: str = ""
    unit: str = ""
    low: float | None = None
    high: float | None = None
    cluster: int | None = None
    kind: str = ""
    covered: bool | None = None
    include_test: bool = False


def search(session: Session, scope: Scope, filters: Filters, order: str, page: int) -> Page:
    """`order` is 'left', 'right', 'value', or else the documents' own."""
    query = scope.lines().where(in_splits(include_test=filters.include_test), *_conditions(scope, filters))
    if order in ("left", "right"):
        context = Line.left_context if order == "left" else Line.right_context
        query = query.order_by(*nearest_words(session, context, is_left=order == "left"))
    elif order == "value":
        query = query.order_by(func.coalesce(Line.value, Line.value_low).nulls_last())
    return paged(session, query.order_by(Line.document_id, Line.start_offset), page, PAGE_SIZE)


def _conditions(scope: Scope, filters: Filters) -> list[ColumnElement[bool]]:
    conditions = []
    if phrase := " ".join(filters.phrase.split()):
        # The contexts are stored trimmed, so the phrase may have a space on either side of the number, or none.
        spaces = ("", " ") if any(map(str.isdigit, phrase)) else (" ",)
        wholes = (Line.left_context + a + Line.text + b + Line.right_context for a in spaces for b in spaces)
        conditions.append(or_(*(whole.icontains(phrase, autoescape=True) for whole in wholes)))
    if filters.unit:
        conditions.append(Line.unit.is_(None) & IS_MEASURE if filters.unit == NO_UNIT else Line.unit == filters.unit)
    if filters.low is not None:
        conditions.append(func.coalesce(Line.value, Line.value_high) >= filters.low)
    if filters.high is not None:
        conditions.append(func.coalesce(Line.value, Line.value_low) <= filters.high)
    if filters.cluster is not None:
        conditions.append(Membership.cluster == filters.cluster)
    if filters.kind:
        conditions.append(Line.kind == filters.kind)
    if filters.covered is not None:
        conditions.append(scope.covers(Line) if filters.covered else ~scope.covers(Line) & IS_MEASURE)
    return conditions


def units(session: Session, scope: Scope) -> Rows:
    """Each unit that is written, with its count. The commonest first."""
    query = select(Line.unit, func.count()).join(Document).where(scope.documents, Line.unit.is_not(None))
    return session.execute(query.group_by(Line.unit).order_by(func.count().desc(), Line.unit).limit(200)).all()
