from functools import partial

import pytest

from rules import engine
from tests.rules.engine.grammars.accumulator import support
from tests.rules.engine.grammars.accumulator.support import DRAW, paid, penalty
from tests.rules.engine.support import claim, refused, replay, win

scored = partial(support.scored, "mcr")
rules_of = partial(support.rules_of, "mcr")

STRAIGHT = "123m456p33z [789s] [555m]"
WAITS = {"edge-wait", "closed-wait", "single-wait"}


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        pytest.param("123789m123s11z [789s]/1m", 3, id="four small fan would close a circle"),
        pytest.param("112233m123p11z [567s]/1p", 2, id="a set serves once in one fan"),
        pytest.param("123456789m11z [123m]/4m", 17, id="the fourth chow joins once"),
        pytest.param("444m222p11z [333s] [555p]/2p", 8, id="one shifted pungs, not two"),
    ],
)
def test_sets_combine_by_the_principles(hand, expected):
    combining = {rule.id for rule in engine.shipped("mcr").scorer.bindings if rule.combines}
    lines = scored(hand)["lines"]
    assert sum(line["value"] for line in lines if line["rule"] in combining) == expected


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("1233m [456p] [789s] [555z]/3m", 1),
        ("4556m [456p] [789s] [555z]/5m", 1),
        ("1234m [456p] [789s] [555z]/4m", 0),
        ("2444m [456p] [789s] [555z]/3m", 0),
        ("5677999m [789s] [555z]/8m", 0),
        pytest.param("14m258p369s11z [567p]/7m", 0, id="the knitted run itself"),
    ],
)
def test_a_wait_fan_needs_the_only_wait(hand, expected):
    tiles, tile = hand.split("/")
    assert len(rules_of(f"{tile}{tiles}/{tile}") & WAITS) == expected


@pytest.mark.parametrize(
    ("hand", "option", "value", "gained", "lost"),
    [
        ("456m99s [2222m] [7777p] (4444s)/4m", "kong_extras", False, "", "concealed-kong"),
        (
            "456m99s [2222m] (7777p) (4444s)/4m",
            *("kong_extras", False, "two-concealed-pungs", "two-concealed-kongs"),
        ),
        (
            "1144m2277p3399s66z/3s self",
            *("special_fully_concealed", False, "self-draw", "fully-concealed-hand"),
        ),
        ("223344888s66z [666s]/2s", "green_half_flush", False, "", "half-flush"),
        ("111m999p11s [999m] [111p]/1s", "terminals_double_pung", False, "", "double-pung"),
        ("11123455678999p/5p", "nine_gates_pung", True, "pung-of-terminals-or-honours", ""),
        ("11112345678999p/1p", "nine_gates_pung", True, "", ""),
        ("222233446688s66z/3s", "forced_tile_hog", True, "tile-hog", ""),
        ("12344m [111m] [789s] [555z]/4m", "fifth_tile_wait", False, "single-wait", ""),
        ("147m258p369s11z567m/6m", "knitted_waits", "single_only", "", "closed-wait"),
        ("147m258p369s11z567m/1z", "knitted_waits", "single_only", "", ""),
    ],
)
def test_an_option_changes_only_its_own_fan(hand, option, value, gained, lost):
    before, after = rules_of(hand), rules_of(hand, **{option: value})
    assert (after - before, before - after) == (set(gained.split()), set(lost.split()))


def test_kong_values_follow_their_options_and_rule_values_win():
    two, mixed = "234m33z [567p] (8888s) (2222p)/2m", "234m678p33s [8888s] (5555z)/2m"
    assert scored(two)["value"] - scored(two, two_concealed_kongs=6)["value"] == 2
    assert scored(mixed)["value"] - scored(mixed, mixed_kongs=5)["value"] == 1
    assert scored(two, two_concealed_kongs=6, rule_values={"two-concealed-kongs": 9})["value"] == 9


def test_flowers_score_but_do_not_reach_the_minimum():
    result = scored("234678p33z [999p] [345p] 12f/2p self", minimum=10)
    assert (result["legal"], result["value"], result["detail"]["short"]) == (False, 11, 1)
    assert "Flower Tiles" in result["reason"]
    assert result["sets"]
    assert not result["payments"]


def test_a_chicken_hand_survives_flowers_but_no_fan():
    assert scored("234m678p33z [888s] [345s] 15f/2m")["value"] == 10
    assert not scored("234m678p33z [888s] [345s]/2m self")["legal"]


def test_a_wind_pung_that_scores_otherwise_is_no_pung_of_honours():
    result = scored("123m44p222z [333z] [999s]/1m")
    (line,) = (line for line in result["lines"] if line["rule"] == "pung-of-terminals-or-honours")
    assert (line["value"], line["tiles"]) == (2, "[333z] [999s]")
    assert [line["note"]["text"] for line in result["uncounted"]] == [
        "Already counted in Seat Wind"
    ]


def test_the_last_of_a_kind_needs_no_flag_beside_the_winners_own_pung():
    assert "last-of-kind" in rules_of("123m456p33z [789s] [111m]/1m")


def test_a_shape_wins_only_where_a_fan_scores_it():
    off = {"rule_values": {"seven-pairs": None}}
    assert scored("1144m2277p3399s66z/3s", minimum=0, **off)["why"]["code"] == "no-shape"
    assert scored("11223344556677s/7s", **off)["value"] == 88


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        (f"{STRAIGHT}/3z fourth", "last-of-kind-held"),
        (f"{STRAIGHT}/1m robbed self", "robbed-kong-on-self-draw"),
        (f"{STRAIGHT}/1m robbed last", "robbed-kong-on-last-tile"),
        (f"{STRAIGHT}/3z robbed", "robbed-tile-held"),
        ("123m456p33z [789s] [5555m]/1m kong", "replacement-on-discard"),
        (f"{STRAIGHT}/1m self kong", "replacement-without-kong"),
        (f"{STRAIGHT}/1m self replacement_tile=flower", "replacement-without-flower"),
        (f"{STRAIGHT}/1m discarder=south", "own-discard"),
        (f"{STRAIGHT}/1m self discarder=west", "discarder-on-self-draw"),
        (f"{STRAIGHT} 1f/1f self", "bad-winning-tile"),
    ],
)
def test_impossible_evidence_is_refused(hand, code):
    with refused(code):
        scored(hand)


def test_payments():
    assert paid(scored(f"{STRAIGHT}/1m")) == [-8, 32, -16, -8]
    assert paid(scored(f"{STRAIGHT}/1m self", base_points=0)) == [-9, 27, -9, -9]


def _dealers(**options):
    states = engine.replay(
        {"profile": "mcr", "options": options, "players": list("ABCD"), "deals": [DRAW] * 16}
    ).states
    assert states[-1].finished
    assert not states[-2].finished
    return [state.dealer for state in states[:-1]]


def test_players_change_chairs_after_each_round():
    assert _dealers() == [0, 1, 2, 3, 1, 0, 3, 2, 2, 3, 1, 0, 3, 2, 0, 1]
    assert _dealers(seat_changes=False) == [0, 1, 2, 3] * 4


def test_penalties_never_end_the_deal():
    deals = [penalty(0), penalty(1, "under_minimum"), *[penalty(2, "foul")] * 5]
    deals += [penalty(3, "very_late"), penalty(3, "referee", amount=80)]
    game = replay("mcr", *deals, rounds=1, starting_points=500)
    assert game["balances"][1] == [450, 490, 530, 530]
    assert [row[2] for row in game["balances"][2:7]] == [530, 525, 515, 495, 465]
    assert game["final"] == [450, 490, 465, 430]
    assert not any(game["events"])
    with refused("missing-field"):
        replay("mcr", penalty(0, "referee"))


def test_penalty_amounts_are_options():
    deals = penalty(0), penalty(1, "under_minimum")
    game = replay("mcr", *deals, false_win_penalty=1, under_minimum_penalty=0)
    assert game["final"] == [-3, 1, 1, 1]


def test_tied_players_share_table_points():
    assert replay("mcr", win(0, 3, value=8))["results"] == [4, 1.5, 1.5, 0]


def test_a_claim_needs_the_minimum_and_a_deal_has_one_winner():
    with refused("illegal-win"):
        replay("mcr", win(0, value=7))
    with refused("several-winners"):
        replay("mcr", {"outcome": "win", "wins": [claim(1, 0, value=8), claim(2, 0, value=8)]})
