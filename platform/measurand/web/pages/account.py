"""Signing in and out, and one's own password."""

import re

from flask import Blueprint, flash, render_template, request, url_for
from flask import session as cookie
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_user

from measurand.core.errors import InputError
from measurand.services import accounts
from measurand.store.models.accounts import Account
from measurand.web.context import db, field, go_to, workspace
from measurand.web.permissions import needs
from measurand.web.security import User

blueprint = Blueprint("account", __name__)
# Browsers take //host and /\host for other sites.
_OWN_PATH = re.compile(r"/\w[\w/.-]*")


@blueprint.route("/sign-in", methods=["GET", "POST"])
@needs("nobody")
def sign_in() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("account/sign_in.html")
    account = accounts.with_password(db(), field("name"), request.form.get("password", ""))
    if account is None:
        raise InputError("That name and password don't match.")
    _start_session(account)
    wanted = request.args.get("next", "")
    return go_to(wanted if _OWN_PATH.fullmatch(wanted) else url_for("corpora.index"))


@blueprint.get("/sign-in/<token>")
@needs("nobody")
def follow_link(token: str) -> ResponseReturnValue:
    with workspace().database.write() as session:
        account = accounts.redeem_link(session, token)
    if account:
        _start_session(account)
        cookie["came_by_link"] = True
    elif not current_user.is_authenticated:
        flash("That link has been used, or has expired.", "warning")
    return go_to(url_for("corpora.index"))


@blueprint.post("/sign-out")
@needs("user")
def sign_out() -> ResponseReturnValue:
    cookie.clear()
    return go_to(url_for("account.sign_in"))


@blueprint.route("/account", methods=["GET", "POST"])
@needs("user")
def password() -> ResponseReturnValue:
    name = current_user.account.name
    # A link is how a forgotten password is replaced.
    needs_current = bool(current_user.account.password_hash) and not cookie.get("came_by_link")
    if request.method == "GET":
        return render_template(
            "account/password.html", needs_current=needs_current, shortest=accounts.MIN_PASSWORD_LENGTH
        )
    if needs_current and not accounts.with_password(db(), name, request.form.get("current", "")):
        raise InputError("That is not your current password.")
    if request.form.get("password") != request.form.get("again"):
        raise InputError("The two new passwords differ.")
    with workspace().database.write() as session:
        account = accounts.named(session, name)
        accounts.set_password(account, request.form.get("password", ""))
    _start_session(account)
    flash("Your password is saved, and your other browsers are signed out.", "success")
    return go_to(url_for("corpora.index"))


def _start_session(account: Account) -> None:
    cookie.clear()
    login_user(User(account))
