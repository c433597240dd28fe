"""Apply a classifier to a corpus, batch by batch, then show its answers in place of its earlier ones."""

from collections import Counter

from measurand.core.errors import SetupError
from measurand.core.note import LANGUAGES
from measurand.core.wording import counted
from measurand.learning.classifiers.model import Classifier
from measurand.learning.classifiers.texts import Embed
from measurand.learning.embedding import Embedder
from measurand.services import corpora, documents, models, predictions, readings, runs
from measurand.services.embeddings import EmbeddingCache
from measurand.services.jobs.context import JobContext


def run(job: JobContext) -> None:
    with job.read() as session:
        corpus = corpora.get(session, job.corpus_id)
        model = models.get(session, job.params["model_id"])
        classifier = Classifier.from_bytes(model.content)
        seen = predictions.seen_by(session, model, corpus.id)
    card = classifier.card
    if card.rules.language != corpus.language:
        trained, given = LANGUAGES[card.rules.language], LANGUAGES[corpus.language]
        job.warn(f"The model was trained on {trained}, and this corpus is in {given}: its answers may mean nothing.")
    embed = _encoder_of(job, classifier) if classifier.needs_embedder else None
    with job.write() as session:
        run = runs.begin(session, job, predictions.KIND, job.params)
        total = documents.count(session, corpus.id, through=run.last_document_id)

    extractor = card.rules.extractor()
    counts = Counter(dict.fromkeys(card.classes, 0))
    for batch in documents.batches(job.workspace.database, corpus.id, through=run.last_document_id):
        job.progress(counts.total(), total, "Predicting")
        answers = classifier.classify(readings.read(job, extractor, batch), embed)
        counts.update(answer.label for answer in answers)
        with job.write() as session:
            predictions.store(session, run, model, dict(zip((each.id for each in batch), answers, strict=True)), seen)

    with job.write() as session:
        runs.complete(session, run, {"labels": dict(counts), "seen": len(seen)})
        predictions.keep_newest(session, run)
        summary = (
            f"Predicted {model.target} for {counted(total, 'document')} of {corpus.name}, with model {model.name}."
        )
        if seen:
            summary += f" It was trained on {len(seen):,} of them."
        job.succeed(session, summary, run=run.id)


def _encoder_of(job: JobContext, classifier: Classifier) -> Embed:
    job.progress(0, None, "Loading the sentence encoder")
    settings = classifier.card.provenance
    embedder = Embedder(settings["encoder"])
    if embedder.key != settings["encoder_key"]:
        raise SetupError(
            f"The model was trained with the weights {settings['encoder_key']}, and this worker has {embedder.key}.",
            where=settings["encoder"],
            fix="Put those weights back, or train the model again.",
        )
    return EmbeddingCache(job, embedder).vectors
