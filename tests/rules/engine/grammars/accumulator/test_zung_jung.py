from functools import partial

import pytest

from tests.rules.engine.grammars.accumulator import support
from tests.rules.engine.grammars.accumulator.support import DRAW, paid, penalty
from tests.rules.engine.support import refused, replay, win

scored = partial(support.scored, "zung-jung")

CHICKEN = "234m567p44z [678s] [999s]"
FLUSH = "234678p33z [999p] [123p]"
WINDS = "55m111222z [333z] [444z]"
BIG_SUM = "22233344455599s"


@pytest.mark.parametrize(
    ("hand", "options", "value"),
    [
        pytest.param(f"{CHICKEN}/2m self", {}, 1, id="a self-draw adds nothing"),
        pytest.param("234m567p44z [678s] [111z]/2m", {}, 1, id="nor does the round wind"),
        pytest.param("234m678p55577z [666z]/2m", {}, 60, id="value honours add"),
        pytest.param("567m99p222333444s/9p", {}, 135, id="as triplets"),
        pytest.param("567m99p222333444s/2s", {}, 130, id="as sequences"),
        pytest.param("1144m2277p3399s66z/3s", {}, 30, id="seven pairs is not concealed"),
        pytest.param("19m19p19s12345677z/1m last", {}, 170, id="thirteen terminals"),
        pytest.param("11123455678999p/2p", {}, 90, id="gates on the wrong tile"),
        pytest.param(f"{CHICKEN}/2m last robbed", {}, 10, id="a robbed tile is no discard"),
        pytest.param("11122233344455z/5z", {}, 400, id="the highest listed limit alone"),
        (f"{BIG_SUM}/9s", {}, 320),
        (f"{BIG_SUM}/9s", {"rule_values": {"compound-limit": None}}, 440),
        (f"{WINDS}/5m", {"rule_values": {"listed-limit": None}}, 320),
        (f"{FLUSH}/2p last", {"rule_values": {"half-flush": 350}}, 350),
        (f"{CHICKEN} 1234f/2m", {"flowers": True}, 20),
        (f"{CHICKEN} 12345678f/2m", {"flowers": True, "flowers_half_value": True}, 20),
        (f"{WINDS} 2f/5m", {"flowers": True}, 400),
        (f"{WINDS} 2f/5m", {"flowers": True, "flowers_over_limit": True}, 404),
        (f"{BIG_SUM} 2f/9s", {"flowers": True, "flowers_over_limit": True}, 324),
    ],
)
def test_values(hand, options, value):
    result = scored(hand, **options)
    assert result["value"] == sum(line["value"] for line in result["lines"]) == value


def test_neither_the_chicken_point_nor_bonus_tiles_reach_a_minimum():
    assert not scored(f"{CHICKEN}/2m", minimum=1)["legal"]
    assert not scored(f"{CHICKEN} 1234f/2m", minimum=5, flowers=True)["legal"]


@pytest.mark.parametrize(
    ("hand", "options", "net"),
    [
        (f"{CHICKEN}/2m", {}, [-1, 3, -1, -1]),
        (f"{FLUSH}/2p", {}, [-25, 120, -70, -25]),
        (f"{FLUSH}/2p", {"standard_score": 30}, [-30, 120, -60, -30]),
        (f"{FLUSH}/2p", {"payoff": "uniform"}, [-40, 120, -40, -40]),
        (f"{FLUSH}/2p liable=north", {}, [-25, 120, -25, -70]),
        (f"{FLUSH}/2p self liable=north", {}, [-40, 120, -40, -40]),
        ("123m456p222789s33z/1m from-east first", {}, [-430, 480, -25, -25]),
        (
            "123m456p222789s33z/1m from-east first",
            {"earth_payment": "shared"},
            [-160, 480, -160, -160],
        ),
    ],
)
def test_payments(hand, options, net):
    assert paid(scored(hand, **options)) == net


def test_nobody_is_responsible_for_a_tile_that_the_winner_had_just_thrown():
    deal = win(1, 2, liable=3, evidence={"winner_discarded_same": True}, value=40)
    assert replay("zung-jung", deal)["final"] == [-40, 120, -40, -40]


def test_what_is_refused():
    with refused("winner-liable-for-discard"):
        scored(f"{FLUSH}/2p liable=south")
    with refused("bad-value"):
        scored(f"{FLUSH}/2p", rule_values={"listed-limit": 400})
    with refused("bad-value"):
        scored(f"{FLUSH}/2p", rule_values={"half-flush": {"limit": True}})


def test_every_outcome_passes_the_deal_and_a_claim_is_taken_as_given():
    deals = win(0, value=480), DRAW, penalty(2), win(3, value=1)
    game = replay("zung-jung", *deals, deals_per_game=4, false_win_penalty=10)
    assert game["events"] == [["turn_of_hands"]] * 3 + [["game_over"]]
    assert game["final"] == [1449, -471, -511, -467]
