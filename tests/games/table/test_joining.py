import re

import pytest
from django.test import Client

from games.services.starting import start_game
from players.access import HOST, KEY_COOKIE
from players.throttles import GUESSES_PER_BROWSER
from tests.games.support import NAMES, game_of
from tests.games.table.support import Phone

pytestmark = pytest.mark.django_db


@pytest.fixture
def locked(ema):
    return start_game(actor=HOST, version=ema, players=NAMES, password="red dragon")


def join(client, game, **data):
    return client.post(f"{game.get_absolute_url()}join/", {"key": game.link_key, **data})


def test_the_key_is_traded_for_a_cookie_of_that_game_alone(client):
    game = game_of()
    cookie = join(client, game).cookies[KEY_COOKIE]
    assert (cookie["path"], cookie["httponly"]) == (game.get_absolute_url(), True)
    assert client.get(game.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("method", "path"), [("get", ""), ("post", "join/"), ("get", "table/news/"), ("get", "invite/")]
)
def test_a_private_game_answers_as_one_that_never_was(locked, method, path):
    def answer(public_id):
        data = {"key": "é" * 32, "password": "red dragon", "seen": "1"}
        response = getattr(Client(), method)(f"/g/{public_id}/{path}", data)
        return response.status_code, re.sub(rf"{public_id}|\w{{64}}", "", response.text)

    assert answer(locked.public_id) == answer("bcdfghjkmnpq")
    assert answer(locked.public_id)[0] == 404


def test_a_password_is_asked_for_once(client, locked):
    assert "password" in join(client, locked).text
    assert "not the password" in join(client, locked, password="green dragon").text
    assert client.get(locked.get_absolute_url()).status_code == 404
    assert join(client, locked, password="red dragon ").status_code == 302
    assert join(client, locked).status_code == 302


def test_guesses_are_throttled(client, locked):
    join(client, locked)
    for _guess in range(GUESSES_PER_BROWSER):
        join(client, locked, password="no")
    assert "Too many tries" in join(client, locked, password="red dragon").text
    assert join(Client(), locked, password="red dragon").status_code == 302


def test_the_invitation_has_the_link_but_not_what_the_password_buys(locked):
    phone = Phone(locked)
    html = phone.client.get(phone.url("invite")).text
    assert f"http://testserver{locked.join_path}" in html
    assert locked.key not in html
