"""The table of rules: its order, its stops, and the rules that a club adds to it."""

import random

import pytest

from rules.engine import RuleError, shipped, shipped_profile
from rules.engine.hand import make_hand
from rules.engine.tiles import JOKER
from tests.rules.engine.strategies import random_hand
from tests.rules.engine.support import refused

from .support import BMJA, CHINESE, CLUB, PLAIN, PROFILES, QING, WESTERN, edited, under

CLEAN = "456p44z [222p] [777z] [888p] +4p"
STOP = {"action": "stop"}
RAINBOW = {
    "id": "house-rainbow",
    "name": "Rainbow",
    "predicate": "pattern",
    "params": {
        "groups": [
            {"form": "exactly", "suit": "a", "numbers": "123"},
            {"form": "exactly", "suit": "b", "numbers": "456"},
            {"form": "exactly", "suit": "c", "numbers": "789"},
            {"form": "single", "count": 5, "different": True, "honours": ["winds", "dragons"]},
        ]
    },
    "value": 500,
    "fishing": "2/5",
}


def rules_in(lines):
    return [line.rule for line in lines]


def test_a_stop_ends_the_count_and_the_order_decides_where():
    stopped = under(edited(BMJA, rules={"dragon-set": STOP}), CLEAN)
    assert (stopped.value, rules_in(stopped.uncounted)) == (56, ["half-flush"])
    assert str(stopped.uncounted[0].note) == "Counting stopped at Dragons"
    moved = under(
        edited(BMJA, rules={"dragon-set": STOP}, order=["half-flush", "dragon-set"]), CLEAN
    )
    assert (moved.value, rules_in(moved.lines)[-2:]) == (112, ["half-flush", "dragon-set"])


def test_a_special_hand_that_stops_shuts_out_every_other_reading():
    hand = "5678f 11199s [111p] [999p] [999m] +9s"
    assert under(shipped(CLUB), hand).value == 564
    assert under(edited(CLUB, rules={"heads-and-tails": STOP}), hand).value == 500
    twins = "11223344557799p +9p"
    assert under(shipped(WESTERN), twins).value == 1000
    assert under(edited(WESTERN, rules={"all-pair": STOP}), twins).value == 500


def test_a_rule_that_is_replaced_stops_nothing():
    runtime = edited(BMJA, rules={"own-flower": STOP})
    assert under(runtime, "1234f" + CLEAN).value == under(shipped(BMJA), "1234f" + CLEAN).value


def test_a_clubs_special_hand_wins_and_can_be_fished_for():
    runtime = edited(BMJA, added=[RAINBOW])
    assert rules_in(under(runtime, "123p456s789m12567z +7z").lines) == ["house-rainbow"]
    assert under(runtime, "123p456s789m1256z").value == 200
    assert not under(runtime, "123p456s789m11567z +7z").legal


def test_a_clubs_rule_with_a_shared_predicate():
    straight = {"id": "house-run", "name": "Run", "predicate": "pure-straight", "doubles": 1}
    assert under(edited(CHINESE, added=[straight]), "123123456789m88s +1m").detail["doubles"] == 2
    pairs = {"id": "house-pairs", "name": "Pairs", "predicate": "seven-pairs", "value": 250}
    assert under(edited(BMJA, added=[pairs]), "2255m3377p4488s66z +6z").value == 250


def test_a_bonus_that_the_table_ticks():
    bonus = {"id": "house-cake", "name": "Cake", "predicate": "house-bonus", "points": 4}
    runtime = edited(BMJA, added=[{**bonus, "params": {"rule": "house-cake"}}])
    assert under(runtime, PLAIN, house_bonuses=["house-cake"]).value == 30
    assert under(runtime, PLAIN).value == 26


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("bad-rule", {"predicate": "", "params": {}}),
        ("bad-rule", {"predicate": "win", "params": {}, "scoring": "purity"}),
        ("bad-rule", {"fishing": "3/2"}),
        ("bad-pattern", {"params": {"groups": [{"form": "single", "count": 17, "suit": "a"}]}}),
    ],
)
def test_a_rule_that_cannot_be_scored(code, change):
    with refused(code):
        edited(BMJA, added=[{**RAINBOW, **change}])


def test_what_rules_are_worth_in_words():
    scorer = shipped(CLUB).with_options({"limit": 500}).scorer
    said = {rule.id: str(scorer.worth(rule)) for rule in scorer.bindings}
    assert said["major-kong"] == "16 points exposed, 32 concealed · Losers too"
    qing = shipped(QING)
    assert str(qing.scorer.worth(qing.profile.rule("dragon-set"))) == "1 double"
    assert said["pair-wait"] == "2 points for minor tiles, 4 for major"
    assert said["purity"] == "The hand's points times 8"
    assert said["no-chows"] == "1 double"
    assert said["knitting"].startswith("250 points · 100 when one tile short · Concealed")


def test_terms_and_explanations():
    assert shipped(BMJA).terms["round wind"] == "prevailing wind"
    assert "goulash" in shipped_profile(BMJA).active_rules
    assert "goulash" not in edited(BMJA, options={"goulash_after_draw": False}).profile.active_rules


@pytest.mark.parametrize("profile", PROFILES)
def test_the_lines_of_any_hand_add_up_to_its_figures(profile):
    runtime, rng = shipped(profile), random.Random(profile)
    for _round in range(150):
        won = random_hand(rng)
        for hand in (won, make_hand(won.before_winning(), won.melds)):
            score = runtime.win(hand, {"seat_wind": "west"}).score
            totals = {
                unit: sum(line.value for line in score.lines if line.unit == unit)
                for unit in ("points", "doubles")
            }
            assert totals == score.detail, hand


@pytest.mark.parametrize("profile", [BMJA, CLUB, WESTERN])
def test_one_wild_tile_is_worth_at_least_the_tile_that_it_replaces(profile):
    no_wait = {"rule_values": {"only-possible-tile": None}} if profile == CLUB else {}
    runtime, rng, compared = shipped(profile).with_options(no_wait), random.Random(profile), 0
    for _round in range(200):
        hand = random_hand(rng)
        kept = list(hand.before_winning())
        kept.remove(rng.choice(kept))
        wild = make_hand([*kept, JOKER, hand.winning_tile], hand.melds, hand.winning_tile)
        try:
            plain = runtime.win(hand, {"goulash": True}).score
        except RuleError:
            continue  # It holds the two of bamboo.
        compared += plain.legal
        assert runtime.win(wild, {"goulash": True}).score.value >= plain.value, hand
    assert compared > 20
