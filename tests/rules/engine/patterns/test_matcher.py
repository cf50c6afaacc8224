import random
from typing import get_args

import pytest

from rules.engine import Overrides, compile_profile, parse_hand, resolve, shipped_profile
from rules.engine.hand import make_hand
from rules.engine.patterns import PART_QUESTIONS, Part, compile_pattern, parts
from rules.engine.shapes.regular import sets_and_pair
from rules.engine.tiles import PLAYING_TILES, kinds_of
from tests.rules.engine.strategies import random_hand
from tests.rules.engine.support import holds, refused

ANY = {"suit": "any", "honours": ["winds", "dragons"]}
PUNGS = [{"form": "pung", "count": 4, **ANY}, {"form": "pair", **ANY}]
SETS = [{"form": "set", "count": 4, **ANY}, {"form": "pair", **ANY}]
SPECIALS = [rule for rule in shipped_profile("western-tm").rules if rule.is_special]


def pattern_of(groups):
    return compile_pattern(tuple(map(Part.parse, groups)))


def fits(pattern, hand, spare=0):
    declared = [meld.group for meld in hand.melds]
    return list(pattern.fits(hand.concealed, declared, hand.kinds, 1, spare))


def test_it_finds_the_same_groupings_as_the_regular_shape():
    pattern, rng = pattern_of(SETS), random.Random(1)
    for _round in range(300):
        hand = random_hand(rng)
        assert {fit.groups for fit in fits(pattern, hand)} == set(sets_and_pair(hand.concealed))


@pytest.mark.parametrize("rule", SPECIALS, ids=lambda rule: rule.id)
def test_a_spare_tile_finds_what_trying_every_tile_finds(rule):
    pattern, whole = rule.pattern(), parse_hand(rule.example.hand)
    for place in sorted({0, len(whole.concealed) // 2, len(whole.concealed) - 1}):
        short = make_hand(whole.concealed[:place] + whole.concealed[place + 1 :], whole.melds)
        tried = {(tile,) for tile in PLAYING_TILES if fits(pattern, short.winning_on(tile))}
        assert (whole.concealed[place],) in tried
        assert {fit.lacking for fit in fits(pattern, short, spare=1)} == tried


@pytest.mark.parametrize(
    ("rule", "hand"),
    [
        ("big-robert-matched", "1234m1234p2345s55z"),
        ("hachi-ban", "12345678m111122z"),
        ("hachi-ban", "12345678m112255z"),
        ("five-odd-honours", "123456789m11235z"),
        ("dragons-gates", "22345678m111m555z"),
        ("red-lantern", "11234567m333777z"),
        ("numbers-in-parallel", "111m111p111s11122z"),
        ("numbers-doubled", "222333m222p333s11z"),
        ("crazy-chows", "1147m2258p3369s9m8p"),
        ("knitting", "1234567m123456p7s"),
        ("all-kong", "11z222p [3333p] [4444p] [5555p]"),
        ("little-robert", "123m123456p55588s"),
        ("guardian-winds", "456789m11122z [123m]"),
    ],
)
def test_a_near_miss(rule, hand):
    assert not fits(shipped_profile("western-tm").rule(rule).pattern(), parse_hand(hand))


def test_groups_with_tiles_in_common_do_not_make_the_search_explode():
    singles = [{"form": "single", "suit": "any", "numbers": "12345678"}] * 12
    hand = parse_hand("1234m1234p1234s67z")
    pattern = pattern_of([*singles, {"form": "pair", "honours": ["dragons"]}])
    assert not list(pattern.fits(hand.concealed, [], kinds_of(hand.concealed), 0))


def test_the_predicate_keeps_to_the_readings_own_sets():
    assert holds("pattern", "222333444m555p88s", "8s", {"groups": PUNGS})
    assert not holds("pattern", "222333444m567p88s", "8s", {"groups": PUNGS})
    rule = {"id": "house-pungs", "name": "Pungs", "predicate": "pattern", "closed": 1, "open": 1}
    added = [{**rule, "params": {"groups": PUNGS}}]
    runtime = compile_profile(resolve(shipped_profile("riichi-ema"), Overrides(added=added)))
    lines = runtime.win(parse_hand("222333444m88s [555p]", "2m"), {}).score.lines
    assert {"house-pungs", "toitoi"} <= {line.rule for line in lines}


@pytest.mark.parametrize(
    "groups",
    [
        PUNGS[:1],
        [PUNGS[0], {"form": "pair"}],
        [PUNGS[0], {"form": "knitted-pair", "suit": "a"}],
        [PUNGS[0], {"form": "exactly", "suit": "any", "numbers": "11"}],
        [{"form": "chow", "count": 4, "honours": ["winds"]}, PUNGS[1]],
    ],
)
def test_groups_that_make_no_hand_are_refused(groups):
    with refused("bad-pattern"):
        holds("pattern", "222333444m555p88s", "8s", {"groups": groups})


def test_a_form_can_be_made_for_every_field_and_choice():
    assert [question.id for question in PART_QUESTIONS] == list(Part.model_fields)
    assert tuple(parts.FORMS) == get_args(parts.Form)
    assert tuple(parts.SUITS) == get_args(parts.SuitChoice)
    assert tuple(parts.HONOURS) == get_args(parts.Honour)
