from datetime import UTC, date, datetime

import pytest

from games.history.filters import newest_first
from games.models import Game, Visibility
from games.services import archive
from games.services.starting import new_game
from players.access import HOST
from players.services.merges import merge_players
from tests.games.support import game_of
from tests.players.factories import PlayerFactory, SeasonFactory
from tests.players.support import count_queries

pytestmark = pytest.mark.both_databases

PAGE, API = "/c/sparrows/games/", "/api/v1/clubs/sparrows/games/"


@pytest.fixture(autouse=True)
def _public(club):
    club.is_public = True
    club.save()


def past(club, version, people, day, hour=19, copies=1):
    start = datetime(2024, 3, day, hour, tzinfo=UTC)
    games = [new_game(version, club=club, started_at=start) for _ in range(copies)]
    archive.store([archive.by_totals(game, people) for game in games])
    return games


def test_each_filter_finds_the_same_games_on_the_page_and_in_the_api(
    client, club, other_club, roster, ema, load_profile
):
    eve, evie = PlayerFactory(club=club, name="Eve"), PlayerFactory(club=club, name="Evie")
    [first] = past(club, ema, [eve, *roster[1:]], day=2, hour=1)  # The night of the 1st.
    [second] = past(club, load_profile("american"), [evie, *roster[1:]], day=2)
    [hidden] = past(club, ema, roster, day=3)
    Game.objects.filter(pk=hidden.pk).update(visibility=Visibility.WITHHELD)
    playing = game_of(club=club)
    game_of(club=other_club)
    merge_players(actor=HOST, duplicate=evie, kept=eve)
    season = SeasonFactory(club=club, starts_on=date(2024, 3, 2))
    for query, expected in {
        "": [playing, second, first],
        f"player={eve.public_id}": [second, first],
        f"player={evie.public_id}": [second, first],
        f"player={eve.public_id}&ruleset=riichi-ema": [first],
        f"season={season.public_id}": [second],
        "until=2024-03-01": [first],
        "since=2024-03-02": [playing, second],
        "status=playing": [playing],
        "status=abandoned": [],
    }.items():
        assert client.get(f"{PAGE}?{query}").context["page"].games == expected, query
        listed = client.get(f"{API}?{query}").json()["results"]
        assert [game["id"] for game in listed] == [game.public_id for game in expected]


def test_pages_miss_no_game_of_the_same_moment_and_cost_no_more(client, club, roster, ema):
    games = past(club, ema, roster, day=1)
    few = count_queries(client, PAGE), count_queries(client, API)
    games += past(club, ema, roster, day=2, copies=60)
    # A full page does not go on to look for games with no date.
    assert (count_queries(client, PAGE) + 1, count_queries(client, API) + 1) == few
    first = client.get(API).json()
    second = client.get(first["next"]).json()
    assert (len(first["results"]), second["next"]) == (50, None)
    listed = [game["id"] for game in first["results"] + second["results"]]
    assert listed == [game.public_id for game in reversed(games)]
    assert f"?before={listed[23]}" in client.get(PAGE).text


@pytest.mark.parametrize(
    "query",
    [
        "player=x",
        "ruleset=%00",
        "season=x",
        "before=x",
        "before=%00",
        "since=2024-02-30",
        "status=x",
        "until=2024-01-01&since=2024-02-01",
    ],
)
def test_a_bad_filter_is_named(client, query):
    page = client.get(f"{PAGE}?{query}")
    assert "errorlist" in page.text or "notice error" in page.text
    answer = client.get(f"{API}?{query}")
    assert (answer.status_code, answer.json()["error"]["field"]) == (400, query.split("=")[0])


def test_undated_games_come_last_on_every_page(club):
    games = [game_of(club=club) for _ in range(4)]
    Game.objects.filter(pk__in=[games[1].pk, games[3].pk]).update(night=None)
    listed = newest_first(club.games.all(), 4)
    assert listed == [games[2], games[0], games[3], games[1]]
    for place, game in enumerate(listed, 1):
        assert newest_first(club.games.all(), 2, before=game) == listed[place : place + 2]
