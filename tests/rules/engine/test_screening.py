from random import Random

from rules import engine
from rules.engine.evidence import Evidence
from rules.engine.predicates import PREDICATES
from rules.engine.reading import Situation
from rules.engine.screening import MIGHT_HOLD, MIGHT_HOLD_WITH, Outline, might_match, outline_of
from rules.engine.shapes import SHAPES
from rules.engine.tilesets import TileSet
from tests.rules.engine.strategies import random_hand

RARE = [
    {},
    {"riichi": "double", "ura_indicators": (1,), "open_riichi": True},
    {"first_turn": True, "discarder": 0},
    {"last_tile": True},
    {"robbed_kong": True},
    {"replacement_tile": "kong_on_kong"},
]


def test_the_table_names_only_predicates():
    assert {*MIGHT_HOLD, *MIGHT_HOLD_WITH} <= set(PREDICATES)


def test_no_rule_that_matches_is_screened_out():
    profiles = [engine.shipped_profile(name) for name in engine.shipped_names()]
    scoring = [rule for profile in profiles for rule in profile.rules if rule.predicate]
    screened = {
        (rule.predicate, rule.also, str(rule.params)): (rule, rule.test())
        for rule in scoring
        if {*MIGHT_HOLD, *MIGHT_HOLD_WITH} & {rule.predicate, *rule.also}
    }
    examples = [rule.example for rule in engine.shipped_profile("riichi-ema").rules if rule.example]
    rng = Random(1)
    hands = [engine.parse_hand(example.hand, example.winning_tile) for example in examples]
    hands += [random_hand(rng) for _ in range(600)] + [random_hand(rng, 5) for _ in range(200)]
    tile_set = TileSet(id="standard")
    for hand in hands:
        won = {"win_by": rng.choice(["discard", "self_draw"]), "seat_wind": rng.randrange(2)}
        shapes = [shape for shape in SHAPES.values() if shape.size == hand.size]
        evidence = Evidence(**won, **rng.choice(RARE))
        for reading in Situation(hand, evidence, shapes, tile_set).readings():
            outline = Outline._make(outline_of(reading))
            for rule, test in screened.values():
                assert not test(reading) or might_match(rule, outline), (rule.id, str(hand))
