"""Import: stage the notes in batches, then publish them all in one transaction."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import delete, exists, func, insert, literal, select, update
from sqlalchemy.orm import Session, aliased

from measurand.core.errors import InputError
from measurand.core.note import Note
from measurand.core.wording import counted
from measurand.formats.columns import TableOptions
from measurand.formats.notes import READABLE, read_notes
from measurand.services import corpora, templates, uploads
from measurand.services.documents import BATCH_CHARACTERS, BATCH_DOCUMENTS
from measurand.services.importing import check_language
from measurand.services.jobs.context import JobContext
from measurand.store.bulk import insert_rows
from measurand.store.models.corpora import Corpus, Document, StagedDocument
from measurand.store.models.jobs import Job

_NOTE_COLUMNS = ("name", "split", "patient_id", "date", "fields", "text_hash", "text")


def run(job: JobContext) -> None:
    paths = [Path(path) for path in job.params["paths"]]
    read = 0
    for rows in _batches(job, read_notes(paths, TableOptions(**job.params["options"]), job.warn, job.progress)):
        with job.write() as session:
            insert_rows(session, StagedDocument, rows)
        read += len(rows)
    if not read:
        fix = f"Measurand reads {', '.join(READABLE)} files."
        raise InputError("There are no documents here.", where=", ".join(path.name for path in paths[:5]), fix=fix)

    job.progress(0, None, f"Saving {counted(read, 'document')}")
    with job.write() as session:
        corpus = corpora.create_if_missing(session, job.params["corpus"], job.params["language"] or "en")
        check_language(corpus, job.params["language"])
        templates.start_with_clinical_pack(session, corpus, job.author_id)
        added, conflicts = _publish(session, job, corpus)
        session.execute(update(Job).where(Job.id == job.id).values(corpus_id=corpus.id))
        summary = f"Added {counted(added, 'document')} to {corpus.name}."
        if known := read - added - conflicts:
            summary += f" Skipped {known:,} that it has already."
        if conflicts:
            summary += f" Left out {conflicts:,} whose id is taken by another text."
        job.succeed(session, summary, added=added, known=known, conflicts=conflicts)
    uploads.discard(job.workspace.settings, paths)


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
    session.execute(delete(staged).where(ours))
    return session.scalars(size).one() - before, conflicts
