"""The limits on what is sent, each from both sides. Those of files are tested with the readers."""

import json
from uuid import uuid4

import pytest

from games.events.services.entries import enter_players
from games.models import StoredEntry
from players.access import HOST
from players.errors import Refused
from tests.games.events.support import event_of
from tests.games.support import NAMES, game_of

pytestmark = pytest.mark.both_databases

HAND = {"profile": "riichi-ema", "hand": "234m234p234567s55p", "winning_tile": "7s"}
GAME = {"profile": "riichi-ema", "players": NAMES}
BILLION = 10**9


def transfer(amount):
    return {"outcome": "transfer", "from": 0, "to": 1, "amount": amount}


def nested(depth):
    return HAND | {"expect": json.loads("[" * (depth - 1) + "]" * (depth - 1))}


def named(length):
    return GAME | {"players": ["名" * length, *NAMES[1:]]}


def paid(amount):
    return GAME | {"deals": [transfer(amount)]}


@pytest.mark.parametrize(
    ("route", "limit", "request_of", "words"),
    [
        ("score", 2**20, lambda size: json.dumps(HAND).ljust(size), "1 MB"),
        ("score", 20, nested, "20 deep"),
        ("replay", 1000, lambda count: GAME | {"deals": [transfer(1)] * count}, "1,000 deals"),
        ("replay", 100, lambda length: named(length) | {"deals": []}, "100 characters"),
        ("games", 100, named, "100 characters"),
        ("replay", BILLION, paid, "1000000000"),
        ("replay", BILLION, lambda amount: paid(-amount), "1000000000"),
        ("games", BILLION, lambda n: GAME | {"options": {"return_points": n}}, "1,000,000,000"),
    ],
)
def test_a_request_at_a_limit_is_met_and_one_past_it_is_told(
    client, ema, route, limit, request_of, words
):
    at, past = (
        client.post(f"/api/v1/{route}/", request_of(size), "application/json")
        for size in (limit, limit + 1)
    )
    assert at.status_code in (200, 201)
    assert past.status_code == 400
    assert words in past.json()["error"]["message"]


@pytest.mark.parametrize(("route", "more"), [("games", {}), ("replay", {"deals": []})])
def test_a_name_holds_no_nul(client, ema, route, more):
    request = GAME | {"players": ["A\0", *NAMES[1:]], **more}
    response = client.post(f"/api/v1/{route}/", request, "application/json")
    assert (response.status_code, response.json()["error"]["field"]) == (400, "players.0")


def test_a_stored_game_takes_a_thousand_deals_of_the_most_points(client, db):
    game = game_of("riichi-ema", transfer(BILLION))
    same = game.entries.values("entry", "result", "holders", "seats").get()
    StoredEntry.objects.bulk_create(
        StoredEntry(game=game, uuid=uuid4(), position=place, **same) for place in range(2, 1000)
    )

    def send():
        game.refresh_from_db()
        request = {"client_id": uuid4(), "version": game.version, "deal": transfer(BILLION)}
        route, key = f"/api/v1/games/{game.public_id}/deals/", f"Bearer {game.key}"
        return client.post(route, request, "application/json", headers={"Authorization": key})

    assert send().json()["final"][1] == 1000 * BILLION + 30_000
    assert "1000 deals" in send().json()["error"]["message"]


def test_an_event_takes_a_thousand_players(club):
    event = event_of(club, players=1000, drawn=False)
    with pytest.raises(Refused, match="1,000 players"):
        enter_players(actor=HOST, event=event, pasted="One More")
    assert event.entries.count() == 1000
