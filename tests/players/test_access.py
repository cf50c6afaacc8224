from datetime import UTC, date, datetime

import pytest
from django.http import Http404, HttpResponse

from players.access import address_of, keys_of, remember_key
from players.first_run import link_path, token_is_valid
from players.models import Club
from players.services.accounts import create_first_administrator
from tests.players.factories import PASSWORD


@pytest.mark.parametrize(
    ("proxies", "expected"), [(0, "127.0.0.1"), (1, "192.0.2.2"), (3, "127.0.0.1")]
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, expected):
    settings.TRUSTED_PROXIES = proxies
    assert address_of(rf.get("/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})) == expected


def test_a_bearer_is_a_game_key_unless_it_is_a_personal_token(rf):
    assert keys_of(rf.get("/", headers={"Authorization": "Bearer abc"})) == ("abc",)
    assert keys_of(rf.get("/", headers={"Authorization": "Bearer mjs_abc"})) == ()


def test_a_remembered_key_comes_back_on_its_own_games_pages(rf):
    response = HttpResponse()
    remember_key(rf.get("/"), response, key="abc", path="/g/1/")
    (cookie,) = response.cookies.values()
    assert (cookie["path"], cookie["httponly"]) == ("/g/1/", True)
    rf.cookies = response.cookies
    assert keys_of(rf.get("/g/1/")) == ("abc",)


@pytest.mark.parametrize(("hour", "night"), [(10, 1), (15, 1), (19, 1), (20, 2)])
def test_a_night_runs_past_midnight_in_the_clubs_zone(hour, night):
    moment = datetime(2025, 3, 1, hour, tzinfo=UTC)  # Tokyo is nine hours ahead.
    assert Club(time_zone="Asia/Tokyo").night_of(moment) == date(2025, 3, night)


def test_the_first_run_link_works_once(db):
    token = link_path().split("/")[2]
    assert not token_is_valid(token[:-1])
    assert create_first_administrator(token=token, username="Ada", password=PASSWORD).is_superuser
    assert link_path() is None
    with pytest.raises(Http404):
        create_first_administrator(token=token, username="Eve", password=PASSWORD)
