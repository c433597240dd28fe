"""A corpus's rules: list, add, edit and disable."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from measurand.rules import Rule, Template
from measurand.services import extraction, rules, templates
from measurand.web.context import IN_CORPUS, author_id, current_corpus, db, field, go_to, workspace
from measurand.web.navigation import Link

blueprint = Blueprint("rules", __name__, url_prefix=f"{IN_CORPUS}/rules")
NAVIGATION = [Link("Extract", "Rules", "rules.index")]


@blueprint.get("")
def index() -> str:
    version = templates.latest(db(), current_corpus().id)
    return render_template(
        "rules/index.html",
        version=version,
        template=templates.template_of(version),
        staleness=extraction.staleness(db(), current_corpus()),
    )


@blueprint.route("/new", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    if request.method == "POST":
        slot, unit = field("slot"), field("unit") or None
        return _save(lambda template: rules.add_rule(template, slot, unit, _as_typed(Rule(pattern=field("pattern")))))
    version = templates.latest(db(), current_corpus().id)
    template = templates.template_of(version)
    return render_template(
        "rules/edit.html", version=version, template=template, slot=request.args.get("slot", ""), rule=None
    )


@blueprint.route("/<slot>/<int:index>", methods=["GET", "POST"])
def edit(slot: str, index: int) -> ResponseReturnValue:
    if request.method == "POST":
        return _change(slot, index, _as_typed)
    version = templates.latest(db(), current_corpus().id)
    template = templates.template_of(version)
    rule = rules.find_rule(template, slot, index)
    return render_template("rules/edit.html", version=version, template=template, slot=slot, rule=rule)


@blueprint.post("/<slot>/<int:index>/toggle")
def toggle(slot: str, index: int) -> ResponseReturnValue:
    return _change(slot, index, lambda rule: replace(rule, enabled=not rule.enabled))


def _as_typed(rule: Rule) -> Rule:
    return replace(rule, pattern=field("pattern"), regex=bool(field("regex")), category=field("category") or None)


def _change(slot: str, index: int, change: Callable[[Rule], Rule]) -> ResponseReturnValue:
    return _save(
        lambda template: rules.change_rule(template, slot, index, change(rules.find_rule(template, slot, index)))
    )


def _save(edit: Callable[[Template], rules.Edit]) -> ResponseReturnValue:
    """Apply an edit to the version that the form showed."""
    corpus, based_on = current_corpus(), request.form.get("version", 0, type=int)
    template, change = edit(templates.template_of(templates.numbered(db(), corpus.id, based_on)))
    with workspace().database.write() as session:
        saved = templates.save(session, corpus, template, change, author_id=author_id(), based_on=based_on)
    flash(f"{change}. This is version {saved.number}." if saved.number != based_on else "Nothing changed.", "success")
    return go_to(url_for("rules.index"))
