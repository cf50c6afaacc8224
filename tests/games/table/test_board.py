from fractions import Fraction

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.log import read_log
from games.services.evenings import set_totals, stop_game, substitute
from games.table.board import Board
from games.table.names import short_names
from games.table.panels import table_panels
from games.templatetags.game_pages import signed
from tests.games.support import NAMES, game_of, holder_of, play
from tests.games.table.support import Phone, a_win
from tests.players.factories import ClubFactory, organiser_of
from tests.rules.engine.support import win

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]

DRAW = {"outcome": "draw"}


def test_the_board_has_winds_balances_counters_and_deposits():
    board = Board(read_log(game_of("riichi-ema", {**DRAW, "ready": [2], "riichi": [2]})))
    assert [(chair.name, chair.wind, chair.balance) for chair in board.chairs] == [
        ("Ann", 3, 29000),
        ("Bo", 0, 29000),
        ("Chen", 1, 32000),
        ("Dara", 2, 29000),
    ]
    assert (board.round(), board.markers()) == ("East 2", [("Counters", "1")])
    assert board.standing.pot == 1000


@pytest.mark.parametrize(
    ("profile", "deals", "news"),
    [
        ("mcr", [], []),
        ("mcr", [DRAW], ["Turn of hands: Bo deals"]),
        (
            "mcr",
            [DRAW] * 4,
            ["Bo deals", "wind", "Ann and Bo swap", "Chen and Dara swap"],
        ),
        ("mcr", [DRAW] * 15, ["Turn of hands", "the final deal"]),
        ("mcr", [DRAW] * 16, ["Game over"]),
        ("bmja", [DRAW], ["Goulash"]),
    ],
)
def test_the_board_announces_what_the_last_deal_set_off(profile, deals, news):
    told = Board(read_log(game_of(profile, *deals))).news()
    assert all(words in sentence for words, sentence in zip(news, told, strict=True))


def test_the_board_says_who_comes_in_and_where():
    game = game_of("mcr", DRAW, players=[*NAMES, "Eve"])
    assert Board(read_log(game)).news()[1:] == ["Eve comes in, in Ann’s chair", "Ann sits out"]


def test_a_long_name_keeps_what_tells_it_from_the_others():
    names = ["Margaret Thompson", "Margaret Lee", "Margaret Thomas", "Konstantinos Pappas", "Al Li"]
    short = ["Margaret Thompson", "Margaret L.", "Margaret Thomas", "Konstantinos", "Al Li"]
    assert short_names(names) == short
    assert short_names(["Margaret", "Margaret Lee"]) == ["Margaret", "Margaret L."]


def test_places_gaps_and_needs_count_the_sticks_on_the_table():
    game = game_of("riichi-ema", win(1, 0, han=3, fu=30))
    phone = Phone(game)
    phone.declare(1)
    game.refresh_from_db()
    gaps = [(chair.name, chair.place, chair.gap) for chair in Board(read_log(game)).by_place()]
    assert gaps == [("Bo", 1, 2900), ("Chen", 2, -2900), ("Dara", 2, -2900), ("Ann", 4, -3900)]
    needs = phone.client.get(phone.url("needs"), {"player": 2}).context["places"]
    assert [place for place, _ways in needs] == [2, 1]
    assert needs[1][1] == [
        ("Tsumo", "400/700", "1 han 40 fu"),
        ("From Ann", "2,000", "2 han 30 fu"),
        ("From Bo", "Any win", ""),
        ("From Dara", "2,000", "2 han 30 fu"),
    ]


def test_the_end_shows_the_best_hand_and_to_the_club_its_ratings_firsts_and_records():
    club = ClubFactory()
    for han in (1, 2, 3, 6):
        game = game_of("riichi-ema", win(2, 0, han=1, fu=30), win(1, 0, han=han, fu=40), club=club)
        stop_game(actor=holder_of(game), game=game)
        html = Phone(game, organiser_of(club)).html
        assert ("Bo’s first win" in html, "Club record: Bo’s hand" in html) == (han == 1, han == 6)
    assert "Bo, in deal 2" in html
    assert html.count("Rating") == 4
    guest = Phone(game).html
    assert ("Haneman" in guest, "Rating" in guest, "Club record" in guest) == (True, False, False)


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
    at_first = queries(phone.url("table"), 200), queries(f"{phone.news_url}0", 200)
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
