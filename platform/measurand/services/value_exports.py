"""The current extraction as tables, as OMOP and as FHIR, streamed from the database."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Select, func, literal, select, true
from sqlalchemy.orm import Session

from measurand.core.errors import InputError
from measurand.core.wording import counted
from measurand.formats.fhir import write_fhir
from measurand.formats.omop import is_omop_id, write_omop
from measurand.formats.statements import StatedNote, Statement
from measurand.formats.table_files import TABLE_WRITERS, Columns, Rows
from measurand.rules.results import FILLING_STATUSES, REVIEWED_STATUSES
from measurand.services import runs
from measurand.services.concordances import QUANTITY
from measurand.services.jobs.context import JobContext
from measurand.store.models.corpora import Corpus, Document
from measurand.store.models.runs import Run
from measurand.store.models.values import FilledSlot, SlotValue

_KEYS: Columns = {"corpus": str, "document": str, "patient_id": str, "date": date}
_SLOT = ("slot", "qualifier", "value", "value_low", "value_high", "comparator", "category", "unit")
_STATEMENT = ("slot", "qualifier", "category", "context", "observed_date", *QUANTITY)
# A wide table's further columns for a slot, each there only if some document needs it.
_WIDE_EXTRAS = {"value_low": "low", "value_high": "high", "comparator": "comparator", "source": "source"}

_Table = tuple[Columns, Rows]


def extraction_of(session: Session, corpus: Corpus) -> Run:
    if run := runs.current(session, corpus.id, "extract"):
        return run
    raise InputError("There are no slot values to export yet.", fix="Run an extraction first.")


def write_table(job: JobContext, session: Session, corpus: Corpus, path: Path) -> str:
    columns, rows = TABLES[job.params["table"]][1](session, corpus, job.params["reviewed_only"])
    written = 0

    def counting() -> Iterator[Any]:
        nonlocal written
        for written, row in enumerate(rows, 1):
            job.progress(written, None, "Writing")
            yield row

    TABLE_WRITERS[job.params["format"]](path, columns, counting())
    return counted(written, "row")


def write_omop_tables(job: JobContext, session: Session, corpus: Corpus, path: Path) -> str:
    run = extraction_of(session, corpus)
    assert run.completed_at and run.template_version
    names = select(Document.name).filter_by(corpus_id=corpus.id)
    patients = select(Document.patient_id).filter_by(corpus_id=corpus.id).where(Document.patient_id.is_not(None))
    folder = path.with_name(f"{path.name}-tables") if path.suffix.lower() == ".zip" else path
    folder.mkdir()
    written = write_omop(
        folder,
        _stated_notes(job, session, run),
        system=f"Measurand {run.versions['measurand']}, rules version {run.template_version.number}",
        when=run.completed_at,
        own_note_ids=all(is_omop_id(name) for (name,) in _streamed(session, names)),
        own_person_ids=all(is_omop_id(name) for (name,) in _streamed(session, patients)),
    )
    if folder != path:
        Path(shutil.make_archive(str(folder), "zip", folder)).replace(path)
    return counted(written, "measurement")


def write_observations(job: JobContext, session: Session, corpus: Corpus, path: Path) -> str:
    notes = _stated_notes(job, session, extraction_of(session, corpus))
    return counted(write_fhir(path, corpus.name, notes), "observation")


def _stated_notes(job: JobContext, session: Session, run: Run) -> Iterator[StatedNote]:
    """From mentions, not from filled slots: a median, a derived or an imputed value is nothing that a note states."""
    statuses = REVIEWED_STATUSES if job.params["reviewed_only"] else FILLING_STATUSES
    query = select(SlotValue).filter_by(run_id=run.id).where(SlotValue.status.in_(statuses))
    mentions = (row for (row,) in _streamed(session, query.order_by(SlotValue.document_id, SlotValue.start_offset)))
    for done, (document_id, rows) in enumerate(groupby(mentions, lambda row: row.document_id)):
        job.progress(done, None, "Writing")
        document = session.get_one(Document, document_id)
        statements = [
            Statement(
                start=row.start_offset,
                end=row.end_offset,
                reviewed=row.status in REVIEWED_STATUSES,
                **{name: getattr(row, name) for name in _STATEMENT},
            )
            for row in rows
        ]
        note = StatedNote(document.name, document.patient_id, document.date, document.text, statements)
        if note.lacks and any(note.measurements()):
            job.warn(f"The measurements of '{note.name}' were left out, for lack of {note.lacks}.")
        yield note


def _filled(session: Session, corpus: Corpus, reviewed_only: bool) -> _Table:
    names = (*_SLOT, "mentions", "interpretation", "source")
    return _long(session, corpus, FilledSlot, names, _filled_kept(reviewed_only))


def _mentions(session: Session, corpus: Corpus, reviewed_only: bool) -> _Table:
    names = (*_SLOT, "start_offset", "end_offset", "text", "context", "observed_date", "rule", "status", "doubt")
    return _long(
        session, corpus, SlotValue, names, SlotValue.status.in_(REVIEWED_STATUSES) if reviewed_only else true()
    )


def _long(
    session: Session,
    corpus: Corpus,
    model: type[FilledSlot | SlotValue],
    names: Iterable[str],
    kept: ColumnElement[bool],
) -> _Table:
    columns = [getattr(model, name) for name in names]
    query = select(*_keys(corpus), *columns).join_from(model, Document)
    query = query.where(model.run_id == extraction_of(session, corpus).id, kept).order_by(model.document_id, model.id)
    return {**_KEYS, **{column.key: column.type.python_type for column in columns}}, _streamed(session, query)


def _wide(session: Session, corpus: Corpus, reviewed_only: bool) -> _Table:
    """Every extracted document, also one with no value. A range, a bound or a guess never passes for a plain value."""
    run = extraction_of(session, corpus)
    kept = (FilledSlot.run_id == run.id) & _filled_kept(reviewed_only)
    needs = (FilledSlot.category, FilledSlot.value_low, FilledSlot.value_high, FilledSlot.comparator)
    survey = select(
        FilledSlot.slot,
        FilledSlot.qualifier,
        *map(func.count, needs),
        func.count().filter(FilledSlot.source != "extracted"),
    )
    columns, cells = dict(_KEYS), []
    for slot, qualifier, categories, *extras in session.execute(
        survey.where(kept)
        .group_by(FilledSlot.slot, FilledSlot.qualifier)
        .order_by(FilledSlot.slot, func.coalesce(FilledSlot.qualifier, ""))
    ):
        name = f"{slot}:{qualifier}" if qualifier else f"slot.{slot}" if slot in _KEYS else slot
        shown = {name: "category" if categories else "value"}
        shown |= {
            f"{name}.{suffix}": field
            for (field, suffix), used in zip(_WIDE_EXTRAS.items(), extras, strict=True)
            if used
        }
        columns |= {header: getattr(FilledSlot, field).type.python_type for header, field in shown.items()}
        cells += [((slot, qualifier), field) for field in shown.values()]

    def rows() -> Iterator[list[object]]:
        query = select(*_keys(corpus), FilledSlot).outerjoin_from(
            Document, FilledSlot, kept & (FilledSlot.document_id == Document.id)
        )
        query = query.where(Document.corpus_id == corpus.id, Document.id <= run.last_document_id).order_by(Document.id)
        for keys, group in groupby(_streamed(session, query), lambda row: row[:-1]):
            filled = {(each.slot, each.qualifier): each for *_, each in group if each}
            yield [*keys, *(getattr(filled.get(key), field, None) for key, field in cells)]

    return columns, rows()


def _documents(session: Session, corpus: Corpus, reviewed_only: bool) -> _Table:
    inside = Document.corpus_id == corpus.id
    columns = {**_KEYS, "split": str, "text": str}
    found = dict.fromkeys(
        name for (fields,) in _streamed(session, select(Document.fields).where(inside)) for name in fields
    )
    # A corpus that came from an export has its source's name as the field `corpus`.
    headers = {name: f"field.{name}" if name.casefold() in (*columns, "id") else name for name in found}
    query = select(*_keys(corpus), Document.split, Document.text, Document.fields).where(inside).order_by(Document.id)
    rows = ([*row, *map(fields.get, headers)] for *row, fields in _streamed(session, query, batch=20))
    return columns | dict.fromkeys(headers.values(), str), rows


def _keys(corpus: Corpus) -> tuple[Any, ...]:
    return literal(corpus.name), Document.name, Document.patient_id, Document.date


def _filled_kept(reviewed_only: bool) -> ColumnElement[bool]:
    return FilledSlot.source == "reviewed" if reviewed_only else true()


def _streamed(session: Session, query: Select[*tuple[Any, ...]], batch: int = 1000) -> Iterator[Any]:
    with session.execute(query.execution_options(yield_per=batch)) as rows:
        yield from rows


TABLES: dict[str, tuple[str, Callable[[Session, Corpus, bool], _Table]]] = {
    "filled": ("Filled slots, one on each row", _filled),
    "wide": ("Filled slots, one column each", _wide),
    "mentions": ("Every mention, with its place and status", _mentions),
    "documents": ("The documents, with their metadata", _documents),
}
