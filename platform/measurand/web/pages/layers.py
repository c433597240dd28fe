"""A corpus's layers, with their statistics and the way into annotating."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from measurand.core.wording import counted
from measurand.services.annotation import comparing, layers
from measurand.web.context import IN_CORPUS, current_corpus, db, field, go_to, workspace
from measurand.web.navigation import Link

blueprint = Blueprint("layers", __name__, url_prefix=f"{IN_CORPUS}/layers")
NAVIGATION = [Link("Review", "Annotate", "layers.index", position=1)]


@blueprint.get("")
def index() -> str:
    corpus_id, account = current_corpus().id, current_user.account
    found = layers.of_corpus(db(), corpus_id)
    shown = next((layer for layer in found if layer.name == request.args.get("layer")), found[0] if found else None)
    working = layers.usual_name(db(), corpus_id, account)
    return render_template(
        "annotation/layers.html",
        layers=found,
        counts=layers.document_counts(db(), corpus_id),
        shown=shown,
        splits=comparing.statistics(db(), shown) if shown else {},
        editable=layers.editable_names(db(), corpus_id, account),
        working=working,
        next_id=layers.next_unfinished(db(), corpus_id, working),
    )


@blueprint.post("/copy")
def copy() -> ResponseReturnValue:
    with workspace().database.write() as session:
        copied = comparing.copy_layer(
            session, current_corpus().id, field("source"), field("target"), current_user.account
        )
    flash(f"Copied {counted(copied, 'document')}. Those that the layer had already were left as they are.", "success")
    return go_to(url_for("layers.index", layer=field("target")))
