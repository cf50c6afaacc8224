"""Riichi as it is declared, and the one list that says who did."""

import json
import re
from uuid import uuid4

import pytest

from games.log import read_log
from games.services.corrections import correct, reseat
from tests.games.support import balances, game_of, holder_of, play
from tests.games.table.support import Phone, a_win, entries
from tests.rules.engine.support import win

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]

MANGAN = a_win(1, 0, han=5)
BY_TICKS = {**a_win(1, 0), "w0-way": "patterns", "w0p-fu": 40}


def declared(game):
    game.refresh_from_db()
    return read_log(game).declared


def test_a_stick_is_news_and_a_form_that_was_open_takes_it_in_without_a_conflict():
    game = game_of()
    scorer = Phone(game)
    assert scorer.client.get(scorer.news_url).status_code == 204
    Phone(game).declare(2)
    assert "29,000" in scorer.client.get(scorer.news_url).text
    assert scorer.client.get(Phone(game).news_url).status_code == 204
    assert scorer.save(MANGAN) == "stored"
    assert (balances(game), declared(game)) == ([22000, 39000, 29000, 30000], [])


def test_a_declarer_whose_riichi_tile_deals_in_is_unticked_and_pays_no_deposit():
    game = game_of()
    Phone(game).declare(0)
    phone = Phone(game)
    assert phone.form.held["riichi"] == ["0"]
    assert phone.save({**MANGAN, "riichi": []}) == "stored"
    assert (balances(game)[:2], declared(game)) == ([22000, 38000], [])


@pytest.mark.parametrize(
    ("answers", "after", "left"),
    [
        ({"outcome": "draw"}, [29000, 29000, 32000, 29000], []),
        ({"outcome": "draw", "draw-dead": [2]}, [30000, 30000, 29000, 30000], []),
        ({"outcome": "penalty-false_win", "penalty-false_win-player": 0}, [30000] * 4, []),
        (
            {"outcome": "transfer", "transfer-from": 0, "transfer-to": 1, "transfer-amount": 100},
            [29900, 30100, 30000, 30000],
            [2],
        ),
    ],
    ids=["ready at a draw", "a dead hand", "a chombo gives it back", "an adjustment leaves it"],
)
def test_what_becomes_of_a_stick(answers, after, left):
    game = game_of()
    phone = Phone(game)
    phone.declare(2)
    assert phone.save(answers) == "stored"
    assert (balances(game), declared(game)) == (after, left)


def test_a_stick_is_taken_back_and_a_late_repeat_does_not_put_it_down_again():
    game, tap = game_of(), uuid4()
    phone = Phone(game)
    phone.declare(2, client_id=tap)
    phone.declare(2, is_declared=False)
    assert (phone.declare(2, client_id=tap).status_code, declared(game)) == (200, [])


@pytest.mark.parametrize(("saved_with", "status"), [([2], 200), ([], 409)])
def test_a_stick_that_arrives_after_its_deal_never_passes_to_the_next(saved_with, status):
    game = game_of()
    late = Phone(game)
    play(game, {**win(1, 0, han=5), "riichi": saved_with})
    answer = late.declare(2)
    assert (answer.status_code, declared(game)) == (status, [])
    assert ("saved without Chen’s riichi" in answer.text) == (status == 409)


def test_mending_the_last_deal_leaves_the_next_deals_sticks_alone():
    game = game_of("riichi-ema", {**win(1, 0, han=5), "riichi": [3]})
    phone = Phone(game)
    phone.declare(2)
    phone.undo()
    assert phone.save({"w0v-han": 6}) == "stored"
    assert (entries(game)[0]["riichi"], declared(game)) == ([3], [2])


def test_cancel_is_told_the_sticks_that_an_undone_deal_took_from_the_table():
    phone = Phone(game_of())
    phone.declare(2)
    phone.save({**a_win(1, 0, han=5), "riichi": [3]})
    for _mending in range(2):
        phone.undo()
        assert 'data-cancel="2"' in phone.html
        assert phone.save() == "stored"
    phone.save({**a_win(1, 0, han=5), "riichi": [2, 3]})  # The same deal again, by mistake.
    phone.undo()
    assert 'data-cancel=""' in phone.html


def test_a_stick_follows_its_player_when_the_seats_are_mended():
    game = game_of()
    Phone(game).declare(2)
    game.refresh_from_db()
    correct(actor=holder_of(game), game=game, correction=reseat([2, 0, 1, 3]), version=game.version)
    assert [read_log(game).seated[player].name for player in declared(game)] == ["Chen"]


def test_a_stick_needs_the_points_and_rules_that_have_it():
    game = game_of("riichi-tenhou", {"outcome": "transfer", "from": 2, "to": 0, "amount": 24500})
    assert "needs 1,000 points in hand" in Phone(game).declare(2).text
    assert (declared(game), Phone(game_of("mcr")).declare(2).status_code) == ([], 400)


def test_the_riichi_chip_alone_declares_nobody():
    phone = Phone(game_of())
    assert phone.save({**BY_TICKS, "w0p-rule-riichi": 1}) == "draft"
    assert "Tick the winner among those who declared" in phone.html


@pytest.mark.parametrize(
    ("fields", "riichi"),
    [
        ({**MANGAN, "win-riichi": [2], "draw-riichi": [3]}, [2]),
        ({"outcome": "draw", "win-riichi": [2], "draw-riichi": [3]}, [3]),
        ({**BY_TICKS, "w0p-rule-riichi": 1}, [1]),
    ],
)
def test_an_entry_that_has_waited_since_the_release_keeps_its_riichi(fields, riichi):
    game = game_of()
    answer = Phone(game).post("enter", {"version": game.version, "client_id": uuid4(), **fields})
    assert (answer["X-Entry"], entries(game)[0]["riichi"]) == ("stored", riichi)


@pytest.mark.parametrize(
    ("profile", "earlier", "extra"),
    [
        ("riichi-ema", {"outcome": "draw", "ready": [0], "riichi": [0]}, ""),
        ("taiwanese", win(0, 1, value=2), ""),
        ("american", {"outcome": "draw"}, " jokerless"),
    ],
)
def test_the_amounts_sent_beforehand_are_what_is_then_paid(profile, earlier, extra):
    game = game_of(profile, earlier)
    phone, before = Phone(game), balances(game)
    sent = json.loads(re.search(r'class="amounts"><script[^>]*>(.*?)</script>', phone.html)[1])
    button, *changes = sent["wins"][f"2 self{extra}"][3]
    ticks = {f"w0e-{name}": "on" for name in extra.split()}
    assert phone.save({**a_win(2, **sent["buttons"][button]["claimed"]), **ticks}) == "stored"
    assert [now - then for now, then in zip(balances(game), before, strict=True)] == changes


def test_a_game_that_is_over_does_not_ask_who_declared():
    game = game_of("riichi-tenhou", win(1, 0, yakuman=1))
    page = Phone(game).client.get(game.get_absolute_url()).text
    assert 'value="transfer"' in page
    assert 'name="riichi"' not in page
