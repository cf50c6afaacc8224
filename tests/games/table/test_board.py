from fractions import Fraction

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.log import read_log
from games.services.evenings import set_totals, substitute
from games.table.board import Board
from games.table.panels import table_panels
from games.templatetags.game_pages import signed
from tests.games.support import NAMES, game_of, holder_of, play
from tests.games.table.support import Phone, a_win
from tests.players.factories import ClubFactory, organiser_of
from tests.rules.engine.support import win

pytestmark = pytest.mark.django_db

DRAW = {"outcome": "draw"}


def test_the_board_has_winds_balances_counters_and_deposits():
    board = Board(read_log(game_of("riichi-ema", {**DRAW, "ready": [2], "riichi": [2]})))
    assert [(chair.name, chair.wind, chair.balance) for chair in board.chairs()] == [
        ("Ann", 3, 29000),
        ("Bo", 0, 29000),
        ("Chen", 1, 32000),
        ("Dara", 2, 29000),
    ]
    assert (board.round(), board.markers()) == (
        "East 2",
        [("Counters", "1"), ("Deposits", "1,000")],
    )


@pytest.mark.parametrize(
    ("profile", "deals", "news"),
    [
        ("mcr", [], []),
        ("mcr", [DRAW], ["Turn of hands: Bo deals"]),
        ("mcr", [DRAW] * 4, ["Turn of hands: Bo deals", "prevailing wind", "change chairs"]),
        ("mcr", [DRAW] * 16, ["Game over"]),
        ("bmja", [DRAW], ["Goulash"]),
    ],
)
def test_the_board_announces_what_the_last_deal_set_off(profile, deals, news):
    told = Board(read_log(game_of(profile, *deals))).news()
    assert all(words in sentence for words, sentence in zip(news, told, strict=True))


def test_a_game_that_has_no_round_winds_counts_its_deals():
    board = Board(read_log(game_of("american", DRAW, DRAW, DRAW, DRAW, deals_per_game=8)))
    assert board.round() == "Deal 5 of 8"
    assert not [told for told in board.news() if "wind" in told]


def test_only_those_in_a_seat_can_win():
    game = game_of("mcr", DRAW, players=[*NAMES, "Eve"])
    substitute(actor=holder_of(game), game=game, number=2, person="<Fay>")
    phone = Phone(game)
    assert phone.form.offered["w0-player"] == ["4", "1", "2", "3"]
    assert "Ann sits out" in phone.html
    assert "&lt;Fay&gt;" in phone.html
    assert "<Fay>" not in phone.html + phone.preview(a_win(2, 4, value=8))


def test_a_game_by_totals_shows_its_standings_and_takes_no_deal():
    game = game_of()
    set_totals(actor=holder_of(game), game=game, balances=[41200, 30000, 28800, 20000])
    phone = Phone(game)
    assert "+26.2" in phone.html
    assert 'id="entry"' not in phone.html


def test_a_watcher_gets_the_board_but_no_form_and_no_key():
    game = game_of("riichi-ema", win(1, 0, han=5), club=ClubFactory(is_public=True))
    html = Client().get(game.get_absolute_url()).text
    assert "38,000" in html
    assert not [sign for sign in ('id="entry"', "data-winner", "Undo", game.key) if sign in html]


def test_other_areas_can_add_a_panel(monkeypatch):
    monkeypatch.setattr(table_panels, "functions", [lambda request, actor, game: "Ten minutes"])
    assert "Ten minutes" in Phone(game_of()).html


@pytest.mark.parametrize("signed_in", [False, True])
def test_queries_do_not_grow_and_a_poll_with_no_news_takes_one(signed_in):
    def queries(url, status):
        with CaptureQueriesContext(connection) as made:
            assert phone.client.get(url).status_code == status
        return len(made)

    club, repeat = ClubFactory(), {**DRAW, "ready": [0]}
    game = game_of("riichi-ema", repeat, club=club)
    phone = Phone(game, organiser_of(club) if signed_in else None)
    at_first = queries(phone.url("table"), 200), queries(phone.url("poll"), 200)
    play(game, *[{**repeat, "ready": [0, 1, 2, 3]}] * 99)
    assert (queries(phone.url("table"), 200), queries(phone.news_url, 200)) == at_first
    assert queries(phone.reload().news_url, 204) == 1


def test_a_hand_that_waits_is_news_though_the_version_stays():
    game = game_of("bmja")
    watching = Phone(game)
    Phone(game).save({"outcome": "hands", "o2v-value": 8})
    assert "Waiting for the hands of Ann, Bo, Dara" in watching.client.get(watching.news_url).text


def test_figures_keep_their_sign_and_their_fractions():
    figures = [0, 1000, -20, Fraction(131, 5), Fraction(-7, 3)]
    assert list(map(signed, figures)) == ["0", "+1,000", "−20", "+26.2", "−2.333"]
