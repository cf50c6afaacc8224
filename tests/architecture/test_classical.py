"""One structure under many values, common transfers, and the ways in which a deal moves on."""

import random

import pytest

from rules import engine
from rules.engine.predicates import PREDICATES, honours
from rules.engine.seats import TABLE, WIND_IDS
from rules.engine.settlement import REASONS
from rules.engine.settlement.netting import fewest_payments, net
from tests.rules.engine.grammars.classical.support import PROFILES
from tests.rules.engine.support import replay, score, win

FOUR_SETS = "444m88s [555z] [666z] [777z]"

DRAGONS = {
    "chinese-classical": (FOUR_SETS, "three-great-scholars", "points"),
    "hong-kong": (FOUR_SETS, "big-three-dragons", "faan"),
    "mcr": (FOUR_SETS, "big-three-dragons", "points"),
    "taiwanese": (FOUR_SETS + " [123p]", "big-three-dragons", "tai"),
    "zung-jung": (FOUR_SETS, "big-three-dragons", "points"),
    "riichi-ema": (FOUR_SETS, "daisangen", "yakuman"),
}


def test_one_big_three_dragons_detector_is_scored_in_six_families():
    detector = PREDICATES["big-three-dragons"].function
    assert detector is honours.big_three_dragons
    assert len({engine.shipped_profile(name).family for name in DRAGONS}) == 6
    for name, (hand, rule, unit) in DRAGONS.items():
        assert engine.shipped_profile(name).rule(rule).predicates[0].function is detector
        lines = score(name, hand, "4m", seat_wind="south", discarder="west")["lines"]
        assert [line["unit"] for line in lines if line["rule"] == rule and line["value"]] == [unit]


@pytest.mark.parametrize("name", PROFILES)
def test_every_deal_is_common_transfers_that_three_payments_can_settle(name):
    runtime, rng = engine.shipped(name), random.Random(name)
    for rule in runtime.profile.rules:
        if rule.example and rule.example.winning_tile:
            winner = rule.example.evidence["seat_wind"]
            others = {seat: {"value": rng.randrange(500)} for seat in WIND_IDS if seat != winner}
            result = engine.score({"profile": name, **rule.example.to_json(), "others": others})
            for payer, payee, amount, reason in result.payments:
                assert TABLE != payer != payee != TABLE
                assert amount > 0
                assert reason in REASONS
            totals = net(result.payments)
            seat = WIND_IDS.index(winner)
            assert totals[seat] == result.score.value * (4 if seat else 6)
            assert 0 < len(fewest_payments(totals)) <= 3


@pytest.mark.parametrize("name", PROFILES)
def test_retention_and_rotation_are_the_profiles_choice(name):
    kept = replay(name, win(0, value=20), {"outcome": "draw"})["events"]
    assert all(("turn_of_hands" in events) == (name == "european-classical") for events in kept)
    rotation = replay(name, *(win((turn + 1) % 4, value=20) for turn in range(4)))["events"]
    assert rotation == [["turn_of_hands"]] * 3 + [["turn_of_hands", "wind_change"]]
