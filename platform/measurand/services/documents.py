"""Reading a corpus's documents: by search, one at a time, or all in batches."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from measurand.core.errors import NotFoundError
from measurand.services.paging import Page, paged
from measurand.store.database import Database
from measurand.store.models.corpora import Document

BATCH_CHARACTERS = 2_000_000
BATCH_DOCUMENTS = 1000


class Text(NamedTuple):
    id: int
    name: str
    text: str


def get(session: Session, corpus_id: int, document_id: int) -> Document:
    document = session.get(Document, document_id)
    if document is None or document.corpus_id != corpus_id:
        raise NotFoundError("This corpus has no such document.")
    return document


def neighbours(session: Session, document: Document) -> tuple[int | None, int | None]:
    """The ids before and after it."""
    inside = Document.corpus_id == document.corpus_id
    return (
        session.scalar(select(func.max(Document.id)).where(inside, Document.id < document.id)),
        session.scalar(select(func.min(Document.id)).where(inside, Document.id > document.id)),
    )


def search(session: Session, corpus_id: int, phrase: str = "", split: str | None = None, page: int = 1) -> Page:
    """Documents whose text, name or patient id holds the phrase, in any case."""
    query = select(Document).where(Document.corpus_id == corpus_id).order_by(Document.id)
    if phrase:
        columns = (Document.name, Document.patient_id, Document.text)
        query = query.where(or_(*(column.icontains(phrase, autoescape=True) for column in columns)))
    if split:
        query = query.where(Document.split == split)
    return paged(session, query, page)


def count(session: Session, corpus_id: int, *, after: int = 0, through: int | None = None) -> int:
    query = select(func.count()).where(Document.corpus_id == corpus_id, Document.id > after)
    return session.scalar(query if through is None else query.where(Document.id <= through)) or 0


def batches(database: Database, corpus_id: int, *, through: int) -> Iterator[list[Text]]:
    """Texts in id order and in bounded memory, with no transaction left open between batches."""
    after = 0
    while True:
        ahead = (Document.corpus_id == corpus_id) & (Document.id > after) & (Document.id <= through)
        query = select(Document.id, Document.name, Document.text).where(ahead).order_by(Document.id)
        batch, characters = [], 0
        with (
            database.read() as session,
            session.execute(query.limit(BATCH_DOCUMENTS).execution_options(yield_per=20)) as rows,
        ):
            for row in rows:
                batch.append(Text(*row))
                characters += len(row.text)
                if characters >= BATCH_CHARACTERS:
                    break
        if not batch:
            return
        yield batch
        after = batch[-1].id
