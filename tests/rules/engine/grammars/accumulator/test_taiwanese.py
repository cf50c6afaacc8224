from functools import partial

import pytest

from tests.rules.engine.grammars.accumulator import support
from tests.rules.engine.grammars.accumulator.support import DRAW, paid, penalty
from tests.rules.engine.support import claim, refused, replay, win

scored = partial(support.scored, "taiwanese")

PLAIN = "123456m55789p222s [345s] 1f"
CLOSED = "123456m55789p222345s 1f"
CHOWS = "123456m55789p678s [345s]"
WINDS = "234m678p44z [111z] [222z] [333z] 1f"
PAIRS = "1144m2277p3399s11777z 1f"
FLOWERS = "1259m3378p1468s1457z 12345678f"


@pytest.mark.parametrize(
    ("hand", "options", "rules"),
    [
        (f"{CLOSED}/1m self", {}, "fully-concealed"),
        (f"{PLAIN}/1m door_wind=east", {}, "seat-flower"),
        ("123456m55789p222z [345s] 1f/1m door_wind=west", {}, ""),
        (f"{CHOWS}/1m", {}, "all-chows"),
        (f"{CHOWS}/1m self", {}, "self-draw"),
        (f"{CHOWS}/2m", {}, "single-wait"),
        (f"{CHOWS} 1f/1m", {}, ""),
        (f"{CHOWS} 1f/1m", {"all_chows_allows_honours_flowers": True}, "all-chows"),
        ("123456m55789p345678s/1m", {"all_chows_allows_concealed": False}, "concealed-hand"),
        ("45556m [789p] [222s] [345s] [123p] 1f/5m", {}, "single-wait"),
        ("45677m [789p] [222s] [345s] [123p] 1f/7m", {}, ""),
        ("12344m [111m] [222s] [345s] [123p] 1f/4m", {}, "single-wait"),
        ("55p [123m] [456m] [789p] [222s] [345s]/5p self", {}, "half-exposed self-draw"),
        ("111456m55999p222s [345s] 1f/1m", {}, ""),
        ("111123m55999p222s [345s] 1f/1m", {}, "three-concealed-pungs"),
        (f"{CLOSED}/1m self ready_declaration=earthly", {}, "earthly-ready self-draw"),
        (f"{CLOSED}/2m east self first", {}, "heavenly-hand seat-flower"),
        (f"{WINDS}/2m", {}, "little-four-winds seat-wind round-wind"),
        (f"{WINDS}/2m", {"small_winds_adds_wind_pungs": False}, "little-four-winds"),
        (f"{WINDS}/2m", {"any_flower_any_wind": True}, "little-four-winds wind-pung any-flower"),
        (f"{PAIRS}/3s self", {"eight_pairs": True}, "eight-pairs dragon-pung self-draw"),
        (f"{FLOWERS}/8f self last", {"minimum": 9}, "eight-flowers"),
        (f"{FLOWERS}/8f", {}, "seven-robs-one"),
        (f"{CHOWS} 12345678f/1m self", {}, "eight-flowers self-draw"),
    ],
)
def test_the_common_table(hand, options, rules):
    result = scored(hand, **options)
    assert result["legal"]
    assert set(result["rules"]) == set(rules.split())


@pytest.mark.parametrize(
    ("hand", "value"),
    [
        pytest.param(f"{CHOWS}/1m", 12, id="plain chows"),
        pytest.param("123456m55789p222s [345s]/1m", 5, id="no flowers and no honours"),
        pytest.param("234m678p44z [222z] [333z] [777z] 1f/2m", 9, id="only those pungs go"),
        pytest.param("123456m55p222s [789m] [345s] 1f/1m", 9, id="an exposed straight"),
        pytest.param("123456789m55p222s [345s] 1f/1m", 14, id="a concealed straight"),
        pytest.param(f"{PAIRS}/3s self", 34, id="eight pairs adds only the self-draw"),
        pytest.param(f"{PLAIN}/1m ready_declaration=earthly", 4, id="only heavenly ready"),
        pytest.param(f"{CLOSED}/1m from-east first early_win=within_five", 44, id="earthly hand"),
        pytest.param(f"{CHOWS} 12345678f/1m self", 30, id="nothing adds to eight flowers"),
        pytest.param(f"{FLOWERS}/8f", 20, id="seven robs one"),
    ],
)
def test_mahjong_times_table(hand, value):
    assert support.scored("taiwanese-mt", hand)["value"] == value


def test_what_is_refused():
    with refused("wrong-tile-count"):
        scored("123456m55789p222s/1m")
    with refused("early-ready-with-exposed-set"):
        scored(f"{PLAIN}/1m ready_declaration=earthly")
    with refused("incompatible-option"):
        support.scored("taiwanese-mt", f"{PLAIN}/1m", any_flower_any_wind=True)
    assert not scored(f"{PAIRS}/3s")["legal"]
    assert not scored("1259m3378p1468s1457z 1234567f/7f self")["legal"]


def test_the_dealers_tai_lie_outside_the_limit_and_the_minimum():
    flush = "12345699s [222s] [777s] [888s] 1f/6s self dealer_streak=2"
    assert paid(scored(flush, limit=4)) == [-120, 260, -70, -70]
    assert paid(scored(flush, limit=4, base_points=0, tai_points=1, streak_tai=0))[0] == -5
    assert not scored(f"{CHOWS} 2f/1m east dealer_streak=3", minimum=1)["legal"]


def test_a_liable_player_takes_over_every_share_of_an_honour_hand():
    options = {"liabilities": ["honour_hands"]}
    dragons = "123m456p88s [555z] [666z] [777z] 1f/1m"
    assert paid(scored(f"{dragons} self liable=north", **options)) == [0, 370, 0, -370]
    assert paid(scored(f"{dragons} liable=east", **options)) == [-110, 110, 0, 0]
    assert paid(scored(f"{PLAIN}/1m liable=north", **options)) == [0, 30, -30, 0]


def test_wins_and_draws_lengthen_the_streak_until_its_maximum():
    deals = DRAW, win(0, 1, value=0), win(0, 1, value=0)
    game = replay("taiwanese", *deals, max_dealer_streak=2)
    assert [row[0] for row in game["balances"]] == [0, 60, 140]
    assert game["events"] == [[], [], ["turn_of_hands"]]


def test_a_false_win_pays_the_dealers_tai_too_and_keeps_the_streak():
    game = replay("taiwanese", DRAW, penalty(1), penalty(0), false_win_tai=1)
    assert game["balances"][1:] == [[70, -150, 40, 40], [-140, -80, 110, 110]]


@pytest.mark.parametrize(("claims", "winners"), [(2, 1), (3, 3)])
def test_all_of_three_claims_win_but_only_the_first_of_two(claims, winners):
    deal = {"outcome": "win", "wins": [claim(n + 1, 0, value=1) for n in range(claims)]}
    final = replay("taiwanese", deal, multiple_winners="all_if_three")["final"]
    assert sum(balance > 0 for balance in final) == winners
