"""Tables at which every hand scores."""

import pytest

from games.models import WaitingHand
from rules.engine import replay
from tests.games.support import NAMES, balances, game_of
from tests.games.table.support import Phone, a_win, entries
from tests.rules.engine.support import win

pytestmark = pytest.mark.django_db

TILES = "123m456p99s23s[777z]"


def my_hand(player, value):
    return {"outcome": "hands", f"o{player}v-value": value}


def test_four_phones_hand_in_and_the_last_settles_the_deal():
    game = game_of("bmja")
    ann, bo, chen, dara = (Phone(game) for _name in NAMES)
    assert dara.save({"outcome": "hands", "o3-tiles": "on", "o3t-hand": TILES}) == "stored"
    assert bo.save(a_win(1, 0, value=48)) == "stored"
    assert ann.save(my_hand(0, 99)) == "stored"
    assert ann.save(my_hand(0, 12)) == "stored"
    assert "Waiting for the hands of Chen<" in ann.html
    game.refresh_from_db()
    assert (entries(game), game.version) == ([], 1)

    assert chen.save(my_hand(2, 0)) == "stored"
    others = {"0": {"value": 12}, "2": {"value": 0}, "3": {"hand": TILES}}
    deal = {**win(1, 0, value=48), "others": others}
    expected = replay({"profile": "bmja", "players": list(NAMES), "deals": [deal]})
    assert balances(game) == list(expected.state.balances)
    assert not WaitingHand.objects.exists()


def test_a_hand_that_is_sent_again_after_the_deal_does_not_join_the_next():
    game = game_of("bmja")
    early = Phone(game).fill(my_hand(0, 12))
    early.post("enter", early.form.held)
    Phone(game).save({**a_win(1, 0, value=48), "o2v-value": 0, "o3v-value": 8})
    assert early.save() == "stored"
    assert (len(entries(game)), WaitingHand.objects.count()) == (1, 0)


@pytest.mark.parametrize("rival", [a_win(2, 0, value=30), my_hand(1, 8)])
def test_nobody_displaces_the_winner_until_the_hands_are_cleared(rival):
    game = game_of("bmja")
    late = Phone(game)
    Phone(game).save(a_win(1, 0, value=48))
    assert late.save(rival) == "draft"
    assert "named a winner" in late.html
    late.post("clear_hands", {"version": game.version})
    assert late.save() == "stored"


def test_four_hands_of_which_none_won_are_refused():
    phone = Phone(game_of("bmja"))
    assert phone.save({"outcome": "hands", **{f"o{n}v-value": 4 for n in range(4)}}) == "draft"
    assert "One of these hands won." in phone.html


def test_a_fifth_copy_is_found_across_phones():
    game = game_of("bmja")
    Phone(game).save({"outcome": "hands", "o3-tiles": "on", "o3t-hand": TILES})
    assert Phone(game).save({"outcome": "hands", "o2-tiles": "on", "o2t-hand": TILES}) == "draft"
    assert WaitingHand.objects.count() == 1
