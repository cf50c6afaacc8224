from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.log import read_log
from games.models import Game
from games.waiting_hands import read_hands
from tests.games.support import game_of, play
from tests.games.table.support import Phone
from tests.players.factories import ClubFactory, organiser_of

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def has_news(phone):
    status = phone.client.get(phone.news_url).status_code
    assert status in (200, 204)
    return status == 200


def test_a_deal_is_news_once():
    game = game_of("mcr")
    phone = Phone(game)
    assert not has_news(phone)
    play(game, {"outcome": "draw"})
    assert has_news(phone)
    assert not has_news(phone.reload())


def test_each_hand_that_waits_is_news_once():
    game = game_of("bmja")
    watching = Phone(game)
    for hand in ({"o2v-value": 8}, {"o1v-value": 4}, {"o2v-value": 12}):
        seen = read_hands(read_log(game)).digest
        phone = Phone(game).fill({"outcome": "hands", **hand})
        phone.post("enter", {**phone.form.held, "hands_seen": seen})
        assert has_news(watching)
        assert not has_news(watching.reload())


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo", "America/Los_Angeles"])
def test_the_closing_of_a_game_is_news_once(zone, settings):
    settings.TIME_ZONE = zone
    game = game_of("mcr")
    Game.objects.update(closes_at=timezone.now() + timedelta(minutes=5))
    phone = Phone(game)
    assert not has_news(phone)
    Game.objects.update(closes_at=timezone.now() - timedelta(minutes=5))
    assert has_news(phone)
    assert not has_news(phone.reload())


def test_a_poll_tells_a_stranger_nothing_of_a_private_game():
    club = ClubFactory(is_public=False)
    game, other = game_of(club=club), game_of()
    stamps = ["", "0", str(game.version), Phone(other).news_url.partition("seen=")[2]]
    url = Phone(game, organiser_of(club)).url("poll")
    assert {Client().get(url, {"seen": stamp}).status_code for stamp in stamps} == {404}


@pytest.mark.parametrize("public_id", ["nothing", "%00", "%27%20OR%201=1", "%ED%A0%80", "x" * 5000])
def test_a_poll_of_no_game_is_not_found(client, public_id):
    url = reverse("games:poll", args=["ID"]).replace("ID", public_id)
    assert client.get(url).status_code == 404


def test_a_poll_is_told_when_the_database_is_away():
    def fail(execute, sql, params, many, context):
        raise OperationalError("connection failed")

    phone = Phone(game_of())
    phone.client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        assert phone.client.get(phone.news_url).status_code == 503
