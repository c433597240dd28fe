"""Uploading documents and side tables. A request only saves the files and queues a job."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import IO

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from measurand.core.annotations import GOLD
from measurand.core.errors import InputError
from measurand.formats.columns import ROLES, TableOptions
from measurand.formats.dates import DATE_ORDERS
from measurand.services import access, importing, uploads
from measurand.web.context import IN_CORPUS, author_id, current_corpus, db, field, show_job, workspace
from measurand.web.navigation import Link
from measurand.web.permissions import needs

blueprint = Blueprint("upload", __name__)
NAVIGATION = [Link("Import", "Upload", "upload.notes")]


@blueprint.route("/upload", methods=["GET", "POST"])
@needs("user")
def notes() -> ResponseReturnValue:
    if request.method == "GET":
        into = request.args.get("into", type=int)
        choices = access.corpora_of(db(), author_id(), "editor")
        target = next((corpus for corpus in choices if corpus.id == into), None)
        return render_template("upload/notes.html", corpora=choices, target=target, roles=ROLES, orders=DATE_ORDERS)
    settings, table = workspace().settings, list(_files("relabel"))
    with (
        uploads.received(settings, _files()) as paths,
        uploads.received(settings, table) if table else nullcontext([None]) as (relabel, *_),
        workspace().database.write() as session,
    ):
        corpus, language = field("corpus"), field("language") or None
        annotations = importing.AnnotationOptions(field("layer") or GOLD, relabel, bool(field("skip_faulty")))
        job = importing.start_import(
            session, paths, corpus, language, _options(), annotations=annotations, author_id=author_id()
        )
    return show_job(job)


@blueprint.route(f"{IN_CORPUS}/side-table", methods=["GET", "POST"])
@needs("editor")
def side_table() -> ResponseReturnValue:
    if request.method == "GET":
        roles = [role for role in ROLES if role != "text"]
        return render_template("upload/side_table.html", roles=roles, orders=DATE_ORDERS)
    with uploads.received(workspace().settings, _files()) as paths, workspace().database.write() as session:
        if len(paths) > 1:
            raise InputError("Upload one side table at a time.")
        job = importing.start_side_table(session, current_corpus(), paths[0], _options(), author_id=author_id())
    return show_job(job)


def _files(name: str = "files") -> Iterator[tuple[str, IO[bytes]]]:
    return ((file.filename, file.stream) for file in request.files.getlist(name) if file.filename)


def _options() -> TableOptions:
    columns = {role: header for role in ROLES if (header := field(f"column_{role}"))}
    return TableOptions(columns, field("date_order") or None)
