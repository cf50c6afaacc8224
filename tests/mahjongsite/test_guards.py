"""What holds on every page: odd input, slow scoring, secrets, and no inline code."""

import logging
import re
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.core import serializers

from mahjongsite import guards
from mahjongsite.logs import RouteInsteadOfPath
from players.access import Actor
from players.services.accounts import create_token
from rules import scoring_throttle
from rules.engine.cpu_limit import cpu_limit
from tests.games.events.support import event_of
from tests.games.imports.samples import read
from tests.games.imports.tenhou.logs import XML
from tests.games.support import game_of
from tests.players.factories import InvitationFactory
from tests.support import ROOT

pytestmark = pytest.mark.both_databases

HAND = {"profile": "riichi-ema", "hand": "234m234p234567s55p", "winning_tile": "7s"}
INLINE = re.compile(
    r"<style|<script(?![^>]*\ssrc=)|javascript:|<[^<>]*\s(style|on[a-z]+|hx-on[:\w-]*)=[\"']",
    re.IGNORECASE,
)


def test_scoring_past_its_time_is_refused(client, ema, monkeypatch):
    monkeypatch.setattr(guards, "SCORING_SECONDS", -1)
    monkeypatch.setattr(scoring_throttle, "QUICK_SECONDS", -1)
    response = client.post("/api/v1/score/", HAND, "application/json")
    assert (response.status_code, response.json()["error"]["code"]) == (400, "too-slow")


def test_an_import_takes_as_long_as_its_file_needs():
    with cpu_limit(-1, then=TimeoutError):
        assert read(XML).games[0].agrees


@pytest.mark.parametrize(
    "target",
    [
        "//elsewhere.test/",
        "/\\elsewhere.test",
        "javascript:1",
        "//[",
        "/a\r\nb: c",
        "/\0",
        "/é" * 9000,
    ],
    ids=range(7),
)
@pytest.mark.parametrize("route", ["/language/", "/account/sign-in/"])
def test_an_odd_next_leads_nowhere_else(client, member, route, target):
    member.set_password("correct horse")
    member.save()
    form = {"language": "nl", "username": member.username, "password": "correct horse"}
    response = client.post(route, form, query_params={"next": target})
    assert response.status_code == 302
    assert urlsplit(response["Location"])[:2] == ("", "")


def test_no_table_holds_a_key_or_a_token(club, organiser):
    secrets = [
        create_token(actor=Actor(organiser), name="Script"),
        game_of(club=club).key,
        InvitationFactory(club=club).token,
        event_of(club, players=4).entries.first().key,
    ]
    rows = (row for model in apps.get_models() for row in model._base_manager.all())
    stored = serializers.serialize("json", rows)
    assert "Script" in stored
    assert [secret for secret in secrets if secret[-20:] in stored] == []


def test_a_fault_before_any_route_is_found_is_logged_without_its_path(rf):
    record = logging.makeLogRecord({"msg": "/join/secret/", "request": rf.get("/join/secret/")})
    RouteInsteadOfPath().filter(record)
    assert "secret" not in record.getMessage()


def test_no_template_has_an_inline_script_or_style():
    templates = list((ROOT / "templates").rglob("*.html"))
    assert INLINE.search('<p class="a" style="color: red">')
    assert len(templates) > 100
    assert [path.name for path in templates if INLINE.search(path.read_text("utf-8"))] == []
