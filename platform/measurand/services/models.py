"""Trained models of any kind: finding, applying and deleting them."""

from collections.abc import Sequence

from sqlalchemy import RowMapping, delete, select
from sqlalchemy.orm import Session, contains_eager

from measurand.core.errors import NotFoundError
from measurand.services import access, audit
from measurand.services.jobs import table as jobs
from measurand.store.models.corpora import Corpus
from measurand.store.models.jobs import Job
from measurand.store.models.runs import Run
from measurand.store.models.training import Model, Score

_FINISHED = select(Model).join(Model.run).where(Run.completed_at.is_not(None)).options(contains_eager(Model.run))
_NAMES_OFFERED = 12


def newest_first(session: Session, author_id: int | None = None) -> Sequence[Model]:
    """A model belongs to the corpus that it was trained on, and only that corpus's members see it."""
    visible = _FINISHED.where(access.in_corpora_of(author_id, Run.corpus_id))
    return session.scalars(visible.order_by(Model.run_id.desc(), Model.id)).all()


def of_run(session: Session, run_id: int) -> dict[str, Model]:
    """By system."""
    found = session.scalars(_FINISHED.where(Model.run_id == run_id).order_by(Model.id))
    return {model.system: model for model in found}


def get(session: Session, model_id: int) -> Model:
    if model := session.scalar(_FINISHED.where(Model.id == model_id)):
        return model
    raise NotFoundError("There is no such model. It may have been deleted.")


def named(session: Session, name: str, author_id: int | None = None) -> Model:
    """`name` is RUN:SYSTEM, or RUN alone for that run's best."""
    known, name = newest_first(session, author_id), name.strip()
    for model in known:
        if name == model.name or (name == str(model.run_id) and model.is_default):
            return model
    names = ", ".join(model.name for model in known[:_NAMES_OFFERED])
    fix = f"The newest are {names}. `measurand models` lists them all." if known else "None has been trained yet."
    raise NotFoundError(f"There is no model '{name}'.", fix=fix)


def scores(session: Session, corpus_id: int, run_id: int | None = None) -> Sequence[RowMapping]:
    """Of one finished run, or of all."""
    query = select(Score.run_id.label("run"), *Score.__table__.columns).join_from(Score, Run).order_by(Score.id)
    query = query.where(Run.corpus_id == corpus_id, Run.completed_at.is_not(None))
    return session.execute(query.where(Run.id == run_id) if run_id else query).mappings().all()


def start_prediction(session: Session, corpus: Corpus, model: Model, *, author_id: int | None = None) -> Job:
    access.require(session, author_id, model.run.corpus_id, "reader")
    title, params = f"Apply model {model.name} to {corpus.name}", {"model_id": model.id}
    kind = f"predict_{model.kind}"
    return jobs.submit(session, kind, title, params, corpus_id=corpus.id, author_id=author_id, queue=model.queue)


def delete_run(session: Session, run: Run, *, author_id: int | None = None) -> None:
    """With its scores, its models, and all that they predicted."""
    audit.record(session, "deletion", author_id, run.corpus_id, f"Training run {run.id}, with its models")
    own = select(Model.id).where(Model.run_id == run.id)
    session.execute(delete(Run).where(Run.settings["model_id"].as_integer().in_(own)))
    session.execute(delete(Run).where(Run.id == run.id))
