"""A synthetic corpus that shows the pages with something on them."""

import io
import json
from collections.abc import Iterator

from measurand.services import corpora, extraction, importing, runs, uploads
from measurand.services.demo.notes import synthetic_notes
from measurand.services.workspace import Workspace
from measurand.store.models.jobs import Job

NAME = "demo"


def demo_jobs(workspace: Workspace) -> Iterator[Job]:
    """The jobs that the demo still lacks. Run each to its end before taking the next."""
    with workspace.database.read() as session:
        exists = corpora.find(session, NAME) is not None
    if not exists:
        lines = "\n".join(json.dumps(note) for note in synthetic_notes()).encode()
        files = [("synthetic-notes.jsonl", io.BytesIO(lines))]
        with uploads.received(workspace.settings, files) as paths, workspace.database.write() as session:
            job = importing.start_import(session, paths, NAME)
        yield job
    with workspace.database.write() as session:
        corpus = corpora.named(session, NAME)
        if runs.current(session, corpus.id, "extract"):
            return
        job = extraction.start(session, corpus)
    yield job
