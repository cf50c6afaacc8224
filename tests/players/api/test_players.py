import json

import pytest

pytestmark = pytest.mark.both_databases

PLAYERS = "/api/v1/clubs/sparrows/players/"


@pytest.fixture
def send(client, organiser):
    client.force_login(organiser)
    return lambda method, path, data: client.generic(
        method, path, json.dumps(data), "application/json"
    )


def test_a_player_is_added_changed_and_found(client, send):
    added = send("POST", PLAYERS, {"name": " Zoë ", "email": "zoe@example.org"})
    assert added.status_code == 201
    changed = send("PATCH", f"{PLAYERS}{added.json()['id']}/", {"is_retired": True}).json()
    assert changed == {
        "id": added.json()["id"],
        "name": "Zoë",
        "is_retired": True,
        "merged_into": None,
        "email": "zoe@example.org",
    }
    assert client.get(PLAYERS, {"q": "ZOE"}).json() == {"results": [changed], "next": None}


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        None,
        {"name": "ann"},
        {"name": "x" * 101},
        {"name": "a\0"},
        {"name": "\ud800"},
        {"name": ["Eve"]},
        {"name": "Eve", "email": "eve"},
        {"name": "Eve", "emial": "eve@example.org"},
        {"name": "Eve", "\ud800": 1},
    ],
    ids=ascii,
)
def test_a_bad_player_gets_the_apis_error_and_is_not_stored(send, club, roster, body):
    response = send("POST", PLAYERS, body)
    assert response.status_code == 400
    assert response.json()["error"].keys() >= {"code", "message"}
    assert club.players.count() == 4
