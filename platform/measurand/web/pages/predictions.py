"""Applying a trained model to a corpus, and what it said."""

import io

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from measurand.core.errors import NotFoundError
from measurand.services import corpora, models, predictions
from measurand.web import charts
from measurand.web.context import IN_CORPUS, author_id, current_corpus, db, field, page_number, show_job, workspace
from measurand.web.navigation import Link

blueprint = Blueprint("predictions", __name__, url_prefix=IN_CORPUS)
NAVIGATION = [Link("Train", "Predictions", "predictions.index", position=9)]


@blueprint.get("/predictions")
def index() -> str:
    return render_template(
        "predictions/index.html",
        applied=predictions.applied_to(db(), current_corpus().id),
        models=models.newest_first(db()),
        corpora={corpus.id: corpus.name for corpus in corpora.all_corpora(db())},
        wanted=request.args.get("model"),
    )


@blueprint.post("/predictions")
def predict() -> ResponseReturnValue:
    with workspace().database.write() as session:
        corpus = corpora.named(session, field("corpus")) if field("corpus") else current_corpus()
        job = models.start_prediction(session, corpus, models.named(session, field("model")), author_id=author_id())
    return show_job(job)


@blueprint.route("/predictions/<int:run_id>", methods=["GET", "POST"])
def show(run_id: int) -> str:
    applied = next((each for each in predictions.applied_to(db(), current_corpus().id) if each.run.id == run_id), None)
    if applied is None:
        raise NotFoundError("There are no such predictions.", fix="Newer ones from the same model replace them.")
    page = predictions.answers(
        db(), run_id, label=field("label"), least_sure_first=bool(field("order")), page=page_number()
    )
    chart = charts.bars(applied.run.summary["labels"])
    return render_template("predictions/show.html", applied=applied, page=page, chart=chart)


@blueprint.get("/models/<int:run_id>/<path:system>")
def download(run_id: int, system: str) -> ResponseReturnValue:
    model = models.named(db(), f"{run_id}:{system}")
    if model.run.corpus_id != current_corpus().id:
        raise NotFoundError("This corpus has no such model.")
    name = secure_filename(f"model-{run_id}-{system.replace('+', '-')}.safetensors")
    return send_file(io.BytesIO(model.content), "application/octet-stream", as_attachment=True, download_name=name)
