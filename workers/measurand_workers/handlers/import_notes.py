"""Import: stage the notes in batches, then publish them all in one transaction."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import delete, exists, func, insert, literal, select, update
from sqlalchemy.orm import Session, aliased

from measurand.core.annotations import Annotations
from measurand.core.errors import InputError
from measurand.core.note import Note
from measurand.core.wording import counted
from measurand.formats.columns import TableOptions
from measurand.formats.notes import READABLE, read_brat_configuration, read_notes
from measurand.formats.relabelling import read_relabelling, relabel
from measurand.services import corpora, templates, uploads
from measurand.services.annotation.importing import AnnotationImport
from measurand.services.annotation.sheets import Annotated
from measurand.services.documents import BATCH_CHARACTERS, BATCH_DOCUMENTS
from measurand.services.importing import check_language
from measurand.services.jobs.context import JobContext
from measurand.store.bulk import insert_rows
from measurand.store.models.corpora import Corpus, Document, StagedDocument
from measurand.store.models.jobs import Job

_NOTE_COLUMNS = ("name", "split", "patient_id", "date", "fields", "text_hash", "text")
_FAULTS_IN_MESSAGE = 5


def run(job: JobContext) -> None:
    paths = [Path(path) for path in job.params["paths"]]
    table = [Path(job.params["relabel"])] if job.params["relabel"] else []
    faults = _Faults(job)
    notes = read_notes(paths, TableOptions(**job.params["options"]), job.warn, job.progress, faults.report)
    read = 0
    for rows in _batches(job, _relabelled(job, notes, table[0]) if table else notes):
        with job.write() as session:
            insert_rows(session, StagedDocument, rows)
        read += len(rows)
    if not (read and job.params["skip_faulty"]):
        faults.refuse()
    if not read:
        fix = f"Measurand reads {', '.join(READABLE)} files."
        raise InputError("There are no documents here.", where=", ".join(path.name for path in paths[:5]), fix=fix)

    configuration = read_brat_configuration(paths, job.warn)
    job.progress(0, None, f"Saving {counted(read, 'document')}")
    with job.write() as session:
        corpus = corpora.create_if_missing(session, job.params["corpus"], job.params["language"] or "en", job.author_id)
        check_language(corpus, job.params["language"])
        templates.start_with_clinical_pack(session, corpus, job.author_id)
        added, conflicts = _publish(session, job, corpus)
        annotations = AnnotationImport(session, corpus.id, job.params["layer"], job.warn)
        annotations.store_configuration(configuration)
        for batch in _staged_annotations(session, job, corpus):
            annotations.store(batch)
        session.execute(delete(StagedDocument).filter_by(job_id=job.id, attempt=job.attempt))
        session.execute(update(Job).where(Job.id == job.id).values(corpus_id=corpus.id))
        summary = f"Added {counted(added, 'document')} to {corpus.name}."
        if known := read - added - conflicts:
            summary += f" Skipped {known:,} that it has already."
        if conflicts:
            summary += f" Left out {conflicts:,} whose id is taken by another text."
        summary += _annotation_summary(annotations, faults.count)
        entities = annotations.counts["entity"]
        job.succeed(session, summary, added=added, known=known, conflicts=conflicts, entities=entities)
    uploads.discard(job.workspace.settings, paths + table)


class _Faults:
    """Annotations that can't be placed. All are logged before the job fails, so that one pass can mend them."""

    def __init__(self, job: JobContext) -> None:
        self.job, self.count = job, 0
        self.first: list[InputError] = []

    def report(self, fault: InputError) -> None:
        self.count += 1
        self.job.warn(str(fault))
        if self.count <= _FAULTS_IN_MESSAGE:
            self.first.append(fault)

    def refuse(self) -> None:
        if self.count:
            more = [f"The log lists all {self.count:,} faults."] if self.count > len(self.first) else []
            raise InputError(
                "\n".join([*map(str, self.first), *more]),
                fix="Mend the files, or import them with faulty annotations left out (--skip-faulty).",
            )


def _relabelled(job: JobContext, notes: Iterable[Note], table: Path) -> Iterator[Note]:
    labels, total = read_relabelling(table, job.warn), 0
    for note in notes:
        if note.annotations:
            annotations, changed = relabel(note.annotations, labels, note.origin, job.warn)
            note, total = replace(note, annotations=annotations), total + changed
        yield note
    (job.log if total else job.warn)(f"{table.name} gave {counted(total, 'entity', 'entities')} a new label.")


def _annotation_summary(annotations: AnnotationImport, faults: int) -> str:
    kinds = [counted(n, kind, "entities" if kind == "entity" else None) for kind, n in annotations.counts.items() if n]
    summary = f" Stored {', '.join(kinds)}." if kinds else ""
    if faults:
        summary += f" Left out {counted(faults, 'faulty annotation')}."
    if annotations.differing:
        summary += f" Left out the annotations of {counted(annotations.differing, 'document')} with others already."
    return summary


def _batches(job: JobContext, notes: Iterable[Note]) -> Iterator[list[dict[str, Any]]]:
    rows: list[dict[str, Any]] = []
    characters = 0
    for note in notes:
        if not note.text.strip():
            job.warn(f"{note.origin}: the text of '{note.name}' is empty.")
        rows.append(
            {
                "job_id": job.id,
                "attempt": job.attempt,
                "origin": note.origin,
                "name": note.name,
                "split": note.split,
                "patient_id": note.patient_id,
                "date": note.date,
                "fields": dict(note.fields),
                "text_hash": hashlib.sha256(note.text.encode()).hexdigest(),
                "text": note.text,
                "annotations": None if note.annotations is None else note.annotations.to_dict(),
            }
        )
        characters += len(note.text) + sum(map(len, note.fields.values()))
        if characters >= BATCH_CHARACTERS or len(rows) >= BATCH_DOCUMENTS:
            yield rows
            rows, characters = [], 0
    if rows:
        yield rows


def _publish(session: Session, job: JobContext, corpus: Corpus) -> tuple[int, int]:
    """Add the first note of each new name. Returns how many were added, and how many clash with a stored text."""
    staged, earlier = StagedDocument, aliased(StagedDocument)
    ours = (staged.job_id == job.id) & (staged.attempt == job.attempt)
    same_name = (Document.corpus_id == corpus.id) & (Document.name == staged.name)
    repeated = exists().where(
        earlier.job_id == job.id, earlier.attempt == job.attempt, earlier.name == staged.name, earlier.id < staged.id
    )
    new = select(literal(corpus.id), *(getattr(staged, name) for name in _NOTE_COLUMNS))
    new = new.where(ours, ~repeated, ~exists().where(same_name)).order_by(staged.id)
    size = select(func.count()).where(Document.corpus_id == corpus.id)
    before = session.scalars(size).one()
    session.execute(insert(Document).from_select(("corpus_id", *_NOTE_COLUMNS), new))

    conflicts = 0
    clashing = select(staged.origin, staged.name).where(
        ours, exists().where(same_name, Document.text_hash != staged.text_hash)
    )
    for origin, name in session.execute(clashing.order_by(staged.id).execution_options(yield_per=1000)):
        job.warn(f"{origin}: the id '{name}' is taken by another text, so this one was left out.")
        conflicts += 1
    return session.scalars(size).one() - before, conflicts


def _staged_annotations(session: Session, job: JobContext, corpus: Corpus) -> Iterator[list[tuple[str, Annotated]]]:
    """Each with the stored document of the same name and text, be it new or not."""
    staged = StagedDocument
    ours = select(staged.id).filter_by(job_id=job.id, attempt=job.attempt).where(staged.annotations.is_not(None))
    ids = session.scalars(ours.order_by(staged.id)).all()
    same = (Document.corpus_id == corpus.id) & (Document.name == staged.name) & (Document.text_hash == staged.text_hash)
    query = select(staged.origin, Document.id, staged.text, staged.annotations).join(Document, same).order_by(staged.id)
    for first in range(0, len(ids), 200):
        rows = session.execute(query.where(staged.id.in_(ids[first : first + 200])))
        yield [(origin, Annotated(id, text, Annotations.from_dict(data or {}))) for origin, id, text, data in rows]
