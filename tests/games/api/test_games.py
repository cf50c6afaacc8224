import json
from uuid import uuid4

import pytest
from rest_framework.renderers import JSONRenderer
from rest_framework.test import APIClient

from games.api.answers import game_to_json
from games.log import read_log
from games.models import Game
from players.access import HOST
from tests.games.support import NAMES
from tests.rules.engine.support import replay

pytestmark = pytest.mark.both_databases

MANGAN = {"outcome": "win", "wins": [{"player": 1, "from": 0, "claimed": {"han": 5, "fu": 30}}]}


def start(**changes):
    asked = {"profile": "riichi-ema", "options": {"rounds": 1}, "players": NAMES, **changes}
    return APIClient().post("/api/v1/games/", asked, format="json")


@pytest.fixture
def started(ema):
    response = start()
    assert response.status_code == 201
    return response.json()


@pytest.fixture
def send(started):
    client = APIClient(headers={"Authorization": f"Bearer {started['key']}"})

    def send(deal, version, client_id=None):
        body = {"client_id": client_id or uuid4(), "version": version, "deal": deal}
        return client.post(f"/api/v1/games/{started['id']}/deals/", body, format="json")

    return send


def test_the_link_carries_the_key_after_the_hash(started):
    assert started["url"] == f"http://testserver/g/{started['id']}/#{started['key']}"


def test_a_stored_game_reads_as_its_replay(started, send):
    deals, version = [MANGAN, *[{"outcome": "draw"}] * 3], started["version"]
    for count, deal in enumerate(deals, 1):
        response = send(deal, version)
        assert response.status_code == 201
        game, expected = response.json(), replay("riichi-ema", *deals[:count], rounds=1)
        assert {name: game[name] for name in expected} == expected
        version = game["version"]
    assert game["deals"] == deals
    assert game["finished"]
    whole = game_to_json(read_log(Game.objects.get()), HOST)
    assert game == json.loads(JSONRenderer().render(whole))


def test_resending_and_racing(started, send):
    client_id, version = uuid4(), started["version"]
    assert send(MANGAN, version, client_id).status_code == 201
    again = send(MANGAN, 999, client_id)
    assert (again.status_code, len(again.json()["deals"])) == (200, 1)
    late = send(MANGAN, version)
    assert (late.status_code, late.json()["error"]["code"]) == (409, "stale-version")


def test_without_its_key_a_quick_game_does_not_exist(started):
    client = APIClient(headers={"Authorization": "Bearer wrong"})
    assert client.get(f"/api/v1/games/{started['id']}/").status_code == 404


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"profile": "riichi-emma"}, "unknown-profile"),
        ({"options": {"round": 1}}, "unknown-option"),
        ({"options": []}, "bad-value"),
        ({"players": ["A", "B", "C"]}, "wrong-player-count"),
        ({"players": ["A", "B", "C", "D\0"]}, "invalid"),
    ],
)
def test_a_game_that_cannot_start(ema, changes, code):
    response = start(**changes)
    assert (response.status_code, response.json()["error"]["code"]) == (400, code)


@pytest.mark.parametrize("deal", [[], {"outcome": "won"}, {"outcome": "draw", "note": "\0"}])
def test_an_unreadable_deal(started, send, deal):
    assert send(deal, started["version"]).status_code == 400
