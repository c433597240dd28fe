"""What holds for every route, so that no view can forget it: sign-in, CSRF tokens and the content policy."""

from dataclasses import dataclass

from flask import Flask, request, url_for
from flask_login import LoginManager, UserMixin, current_user
from flask_wtf import CSRFProtect
from werkzeug import Response

from measurand.services import accounts
from measurand.store.models.accounts import Account
from measurand.web.context import db, go_to, is_htmx

OPEN_ENDPOINTS = {"static", "account.sign_in", "account.follow_link"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


@dataclass
class User(UserMixin):  # type: ignore[misc]
    account: Account

    def get_id(self) -> str:
        return self.account.session_key


def install(app: Flask) -> None:
    app.config.update(SESSION_COOKIE_NAME="measurand", SESSION_COOKIE_SAMESITE="Lax", WTF_CSRF_TIME_LIMIT=None)
    LoginManager(app).user_loader(_load_user)
    app.before_request(_require_sign_in)
    CSRFProtect(app)
    app.after_request(_add_headers)


def _load_user(session_key: str) -> User | None:
    account = accounts.with_session_key(db(), session_key)
    return User(account) if account else None


def _require_sign_in() -> Response | None:
    if request.endpoint in OPEN_ENDPOINTS or current_user.is_authenticated:
        return None
    can_return = request.method == "GET" and not is_htmx() and request.path != "/"
    return go_to(url_for("account.sign_in", next=request.script_root + request.path if can_return else None))


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "static":  # Pages hold patient text, which shouldn't stay on a shared computer's disk.
        response.headers["Cache-Control"] = "no-store"
    return response
