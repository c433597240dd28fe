import re
from datetime import timedelta

import pytest

from measurand.services import accounts
from measurand.store.models.base import now
from tests.web.client import Client

PASSWORD = "a long enough phrase"
OPEN_ENDPOINTS = {"static", "account.sign_in", "account.follow_link", "health.live", "health.ready"}


@pytest.fixture
def visitor(embedded):
    return Client(embedded)


def routes(app, method):
    rules = [rule for rule in app.url_map.iter_rules() if method in rule.methods and "/api/" not in rule.rule]
    return [(rule.endpoint, re.sub(r"<[^>]+>", "1", rule.rule)) for rule in rules]


def is_signed_in(client):
    return client.get("/").status_code == 200


def test_every_route_needs_sign_in_and_carries_the_policy(visitor):
    for method in ("GET", "POST"):
        for endpoint, url in routes(visitor.app, method):
            response = visitor.http.open(url, method=method)
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "unsafe" not in policy
            if endpoint not in OPEN_ENDPOINTS:
                assert response.location.startswith("/sign-in"), endpoint


def test_every_form_needs_its_token(visitor):
    visitor.signed_in()
    for endpoint, url in routes(visitor.app, "POST"):
        response = visitor.http.post(url)
        assert (response.status_code, "out of date" in response.text) == (400, True), endpoint


def test_a_link_works_once_and_not_for_ever(driver):
    with driver.write() as session:
        token = accounts.first_sign_in(session)
        late = accounts.create(session, "late")
        expired = accounts.issue_link(late)
        late.link_expires_at = now() - timedelta(seconds=1)
    for used, works in ((token, True), (token, False), (expired, False), ("made-up", False)):
        client = Client(driver)
        client.get(f"/sign-in/{used}")
        assert is_signed_in(client) == works


def test_passwords(visitor, embedded):
    assert visitor.signed_in().post("/account", password="short", again="short").status_code == 422
    assert visitor.post("/account", password=PASSWORD, again=PASSWORD).status_code == 303
    assert PASSWORD not in str(embedded.rows("SELECT * FROM account"))
    with embedded.write() as session:
        assert accounts.first_sign_in(session) is None

    other = Client(embedded)
    for name, password in (("admin", "wrong"), ("nobody", PASSWORD), ("admin", "")):
        assert other.post("/sign-in", name=name, password=password).status_code == 422
    assert other.post("/sign-in?next=//elsewhere.example", name="admin", password=PASSWORD).location == "/"
    assert other.post("/sign-in?next=/jobs", name="admin", password=PASSWORD).location == "/jobs"

    changed = {"password": PASSWORD * 2, "again": PASSWORD * 2}
    assert other.post("/account", current="wrong", **changed).status_code == 422
    other.post("/account", current=PASSWORD, **changed)
    assert is_signed_in(other) and not is_signed_in(visitor)
    other.post("/sign-out")
    assert not is_signed_in(other)
