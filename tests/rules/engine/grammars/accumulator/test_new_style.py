from functools import partial

import pytest

from tests.rules.engine.grammars.accumulator import support
from tests.rules.engine.grammars.accumulator.support import paid, penalty
from tests.rules.engine.support import refused, replay, win

scored = partial(support.scored, "new-style")
rules_of = partial(support.rules_of, "new-style")

PLAIN = "234m567p44z [678s] [999s]"


@pytest.mark.parametrize(
    ("hand", "rules"),
    [
        (f"{PLAIN}/2m", ""),
        ("234m567p678s44z [9999s]/2m", "concealed-hand"),
        ("234m567p678s44z (9999s)/2m self", "concealed-hand self-draw"),
        ("234m567p678999s44z/2m self", "fully-concealed"),
        ("44z [234m] [567p] [678s] (9999s)/4z", "exposed-hand"),
        ("234m567p22z [678s] [123s]/2m", ""),
        ("234m678p55577z [666z]/2m", "little-three-dragons"),
        ("223344m678s44z [678s]/2m", "identical-chows-twice"),
        ("123456m33z [789m] [555p]/1m", "pure-straight"),
        ("234m567p44z [678m] [999p]/2m", ""),
        ("234m567p44z [678s] [8888p]/2m", ""),
        ("12344m567p [678s] [999s]/4m", "pair-wait"),
        (f"{PLAIN}/2m robbed fourth last", "robbing-kong last-discard"),
        ("345p11144z [222z] [333z]/3p", "little-four-winds half-flush seat-wind round-wind"),
    ],
)
def test_rules(hand, rules):
    assert rules_of(hand) == set(rules.split())


def test_no_chow_serves_twice_in_terminal_chows():
    def couples(hand):
        return [line["value"] for line in scored(hand)["lines"] if line["rule"] == "terminal-chows"]

    assert couples("123789m44z [123m] [999s]/1m") == [1]
    assert couples("123789m44z [123m] [789m]/1m") == [2]


@pytest.mark.parametrize(
    ("hand", "options", "value"),
    [
        ("234m567p44z [678m] [999p]/2m", {"two_suits_allows_honours": True}, 2),
        ("222m55599p888s [3333z]/9p", {}, 20),
        ("222m55599p888s [3333z]/9p", {"hidden_treasure_kongs": "concealed"}, 5),
        ("222m55599p888s (3333z)/9p", {"hidden_treasure_kongs": "concealed"}, 20),
        ("222m55599p888s (3333z)/9p", {"hidden_treasure_kongs": "none"}, 5),
        (f"{PLAIN}/2m", {"flowers": True}, 1),
        (f"{PLAIN} 12346f/2m", {"flowers": True}, 3),
        (f"{PLAIN} 12345678f/2m", {"flowers": True}, 12),
    ],
)
def test_options(hand, options, value):
    assert scored(hand, **options)["value"] == value


@pytest.mark.parametrize(
    ("faan", "points"), [(0, 1), (5, 32), (6, 64), (8, 84), (9, 128), (19, 552), (25, 1024)]
)
def test_the_settling_table(faan, points):
    game = replay("new-style", win(1, 2, value=faan), starting_points=0)
    assert game["final"] == [-points, 4 * points, -2 * points, -points]


def test_a_laak_is_named():
    assert scored("234m678p55577z [666z]/2m")["title"]["text"] == "1 laak"


def test_no_faan_can_be_worth_nothing_or_not_win():
    assert not scored(f"{PLAIN}/2m", zero_faan_points=0)["payments"]
    assert not scored(f"{PLAIN}/2m", minimum=1)["legal"]


def test_insurance_binds_only_a_discarder():
    assert paid(scored(f"{PLAIN}/2m liable=west")) == [0, 4, -4, 0]
    assert paid(scored(f"{PLAIN}/2m liable=north")) == [-1, 4, -2, -1]
    assert paid(scored(f"{PLAIN}/2m liable=west", liabilities=[])) == [-1, 4, -2, -1]
    assert paid(scored(f"{PLAIN}/2m self liable=west")) == [-4, 12, -4, -4]
    assert replay("new-style", win(1, liable=2, value=1))["results"] == [-4, 12, -4, -4]


def test_a_limit_hand_takes_no_number():
    with refused("bad-value"):
        scored(f"{PLAIN}/2m", rule_values={"nine-gates": 10})


def test_play_goes_on_after_a_faulty_out():
    game = replay("new-style", penalty(0), win(1, value=1))
    assert game["balances"][0] == [4808, 5064, 5064, 5064]
    assert game["events"] == [[], ["turn_of_hands"]]
