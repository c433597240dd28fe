"""The list of corpora."""

from flask import Blueprint, render_template

from measurand.services import corpora
from measurand.web.context import db

blueprint = Blueprint("corpora", __name__)


@blueprint.get("/")
def index() -> str:
    overviews = [corpora.overview(db(), corpus) for corpus in corpora.all_corpora(db())]
    return render_template("corpora.html", overviews=overviews)
