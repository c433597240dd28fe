"""Extract: fill a new run batch by batch, then show it in place of the last."""

from collections import Counter

from sqlalchemy import delete, select

from measurand.core.wording import counted
from measurand.rules import Extractor
from measurand.services import concordances, corpora, documents, runs, templates
from measurand.services.extraction import filled_row, mention_row
from measurand.services.jobs.context import JobContext
from measurand.services.review import decisions, overlay, renames
from measurand.store.bulk import insert_rows
from measurand.store.models.reviews import Decision
from measurand.store.models.runs import Run
from measurand.store.models.values import FilledSlot, SlotValue


def run(job: JobContext) -> None:
    with job.read() as session:
        corpus = corpora.get(session, job.corpus_id)
        version = templates.numbered(session, corpus.id, job.params["version"])
    template = templates.template_of(version)
    language = template.language or corpus.language
    extractor = Extractor(template, language=language, aggregate=job.params["aggregate"])
    with job.write() as session:
        settings = {"language": language, "aggregate": job.params["aggregate"]}
        run = runs.begin(session, job, "extract", settings, template_version_id=version.id, libraries=("pint",))
        total = documents.count(session, corpus.id, through=run.last_document_id)
        corpora.lock(session, corpus.id)
        last_decision = decisions.last_id(session, Decision.corpus_id == corpus.id)

    counts: Counter[str] = Counter()
    for batch in documents.batches(job.workspace.database, corpus.id, through=run.last_document_id):
        _extract_batch(job, run, extractor, batch, counts, total)

    with job.write() as session:
        # Reviewers have gone on meanwhile. They hold this lock too, so no decision falls between the two runs.
        corpora.lock(session, corpus.id)
        since = select(Decision.document_id).where(Decision.corpus_id == corpus.id, Decision.id > last_decision)
        changed = {*session.scalars(since), *renames.follow(session, run, template, job.warn)}
        overlay.refresh(session, run, extractor, [id for id in changed if id <= run.last_document_id])
        runs.complete(session, run, dict(counts))
        summary = (
            f"Filled {counted(counts['filled'], 'slot')} from {counted(counts['mentions'], 'mention')} "
            f"in {counted(total, 'document')}, with version {version.number} of the rules."
        )
        job.succeed(session, summary, run=run.id)
    with job.workspace.database.write() as session:
        for model in (SlotValue, FilledSlot):
            session.execute(delete(model).where(model.run_id.in_(runs.superseded(session, corpus.id, "extract"))))


def _extract_batch(
    job: JobContext, run: Run, extractor: Extractor, batch: list[documents.Text], counts: Counter[str], total: int
) -> None:
    numbers, mentions, filled = {}, [], []
    for document in batch:
        job.progress(counts["documents"], total, "Extracting")
        found = extractor(document.text)
        numbers[document.id] = found.numbers
        mentions += [mention_row(run.id, document, mention) for mention in found.mentions]
        filled += [filled_row(run.id, document.id, value) for value in found.filled]
        for warning in found.warnings:
            job.warn(f"Document '{document.name}': {warning}")
        counts.update(documents=1, numbers=len(found.numbers), mentions=len(found.mentions), filled=len(found.filled))
    concordances.store_missing(job, batch, run.settings["language"], lambda document: numbers[document.id])
    with job.write() as session:
        insert_rows(session, SlotValue, mentions)
        insert_rows(session, FilledSlot, filled)
        overlay.refresh(session, run, extractor, [document.id for document in batch])
