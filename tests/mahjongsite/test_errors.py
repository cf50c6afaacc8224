"""Every way to fail, through routes made for the purpose."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.http import Http404
from django.test import Client
from django.urls import path
from rest_framework import exceptions, serializers
from rest_framework.decorators import api_view
from rest_framework.response import Response

from mahjongsite import urls
from players.errors import Conflict, Throttled
from players.models import ApiToken, Club
from rules.engine import RuleError

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]

MEGABYTE = 1024 * 1024
FAILURES = {
    "rule": lambda: RuleError("bad-tile", "No such tile."),
    "conflict": lambda: Conflict("stale", "Somebody was first.", "version"),
    "throttled": lambda: Throttled("too-many", "Wait.", retry_after=7),
    "drf-throttled": lambda: exceptions.Throttled(wait=7),
    "missing": lambda: Http404("No Game matches the given query."),
    "denied": PermissionDenied,
    "fault": ZeroDivisionError,
}


class Table(serializers.Serializer):
    players = serializers.ListField(child=serializers.CharField())


@api_view(["POST"])
def echo(request):
    table = Table(data=request.data)
    table.is_valid(raise_exception=True)
    return Response(table.data)


def fail(request, how):
    raise FAILURES[how]()


urlpatterns = [
    path("api/v1/echo/", echo),
    path("api/v1/fail/<how>/", api_view(["GET"])(fail)),
    path("fail/<how>/", fail),
    *urls.urlpatterns,
]
handler400, handler500 = urls.handler400, urls.handler500


@pytest.fixture
def client():
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


def post(client, body, route="/api/v1/echo/", content_type="application/json", **extra):
    return client.post(route, body, content_type=content_type, **extra)


def refusal(response):
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        ("fail/rule/", (400, "bad-tile")),
        ("fail/conflict/", (409, "stale")),
        ("fail/missing/", (404, "not-found")),
        ("fail/denied/", (403, "permission-denied")),
        ("fail/fault/", (500, "server-error")),
        ("echo/", (405, "method-not-allowed")),
        ("nowhere/", (404, "not-found")),
    ],
)
def test_every_api_error_has_one_form(client, route, expected):
    assert refusal(client.get(f"/api/v1/{route}")) == expected


@pytest.mark.parametrize("how", ["throttled", "drf-throttled"])
def test_a_throttle_says_how_long_to_wait(client, how):
    response = client.get(f"/api/v1/fail/{how}/")
    assert (refusal(response)[0], response["Retry-After"]) == (429, "7")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        pytest.param(b"{", "bad-json", id="cut short"),
        pytest.param(b"\xff", "bad-encoding", id="not UTF-8"),
        pytest.param(b"[" * 21 + b"]" * 21, "too-deep", id="nested 21 deep"),
        pytest.param(b'{"players": []}'.ljust(MEGABYTE + 1), "too-large", id="a byte too many"),
        pytest.param(b"[]", "invalid", id="not an object"),
        pytest.param(b"", "invalid", id="empty"),
    ],
)
def test_an_unreadable_body_is_refused(client, body, code):
    assert refusal(post(client, body)) == (400, code)


def test_a_body_at_the_limit_with_a_byte_order_mark_is_read(client):
    body = '\ufeff{"players": ["Ann"]}'.encode().ljust(MEGABYTE)
    assert post(client, body).json() == {"players": ["Ann"]}


def test_a_field_at_fault_is_named(client):
    error = post(client, {"players": ["Ann", ""]}).json()["error"]
    assert error["field"] == "players.1"
    assert error["message"] == "players.1: This field may not be blank."


def test_mistakes_in_making_the_request(client, settings):
    assert refusal(post(client, "a=1", content_type="text/plain"))[0] == 415
    assert refusal(post(client, {}, route="/api/v1/echo")) == (404, "not-found")
    stranger = post(client, {}, headers={"Authorization": f"Bearer {ApiToken.PREFIX}x"})
    assert (refusal(stranger)[0], stranger["WWW-Authenticate"]) == (401, "Bearer")
    settings.ALLOWED_HOSTS = ["club.test"]
    assert refusal(post(client, {})) == (400, "bad-request")


@pytest.mark.parametrize(
    ("how", "status", "text"),
    [("missing", 404, "Page not found"), ("denied", 403, "not open"), ("fault", 500, "went wrong")],
)
def test_people_get_a_page(client, how, status, text):
    response = client.get(f"/fail/{how}/")
    assert response.status_code == status
    assert text in response.text


def test_an_expired_form_says_what_to_do(client):
    assert "This form has expired" in client.post("/fail/fault/").text


def test_a_fault_is_logged_without_its_path(client, caplog):
    client.get("/fail/fault/")
    assert caplog.messages == ["A request failed at /fail/<how>/"]
    assert "ZeroDivisionError" in caplog.text


def test_health_follows_the_database(client, monkeypatch):
    def down():
        raise OperationalError

    assert client.get("/health/").status_code == 200
    monkeypatch.setattr(Club.objects, "exists", down)
    assert client.get("/health/").status_code == 503
