"""Exporting a corpus, and downloading the result."""

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from measurand.core.errors import NotFoundError
from measurand.formats.table_files import TABLE_WRITERS
from measurand.services import exporting, runs, value_exports
from measurand.services.annotation import layers
from measurand.services.jobs import table as jobs
from measurand.web.context import IN_CORPUS, author_id, current_corpus, db, field, show_job, workspace
from measurand.web.navigation import Link
from measurand.web.permissions import needs

blueprint = Blueprint("export", __name__, url_prefix=f"{IN_CORPUS}/export")
NAVIGATION = [Link("Query", "Export", "export.index", position=5)]


@blueprint.route("", methods=["GET", "POST"])
@needs("reader")
def index() -> ResponseReturnValue:
    corpus = current_corpus()
    if request.method == "GET":
        return render_template(
            "export.html",
            table_formats={name: exporting.FORMATS[name].title for name in TABLE_WRITERS},
            tables={name: title for name, (title, _) in value_exports.TABLES.items()},
            layers=layers.of_corpus(db(), corpus.id),
            has_values=runs.current(db(), corpus.id, "extract") is not None,
        )
    with workspace().database.write() as session:
        job = exporting.start(
            session,
            corpus,
            field("format"),
            layers=request.form.getlist("layers"),
            values=bool(field("values")),
            table=field("table") or None,
            reviewed_only=bool(field("reviewed_only")),
            author_id=author_id(),
        )
    return show_job(job)


@blueprint.get("/<int:job_id>")
def download(job_id: int) -> ResponseReturnValue:
    job, corpus = jobs.get(db(), job_id), current_corpus()
    if (job.kind, job.corpus_id, job.status) == ("export", corpus.id, "succeeded"):
        path = exporting.download_path(workspace().settings, job.id, job.params["format"])
        if path.is_file():
            name = f"{secure_filename(corpus.name) or 'corpus'}-{job.params['format']}{path.suffix}"
            return send_file(path, as_attachment=True, download_name=name)
    raise NotFoundError("There is no such download.", fix="Downloads are kept for a day. Export the corpus again.")
