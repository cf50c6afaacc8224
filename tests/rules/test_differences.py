import pytest

from rules.differences import differences
from rules.engine import Overrides, resolve, shipped_names, shipped_profile

EMA = shipped_profile("riichi-ema")
TANYAO, PINFU = EMA.rule("tanyao").name, EMA.rule("pinfu").name
HOUSE = {"id": "house-x", "name": "Lucky", "predicate": "self-draw", "closed": 2, "open": 2}


def told(**overrides):
    return differences(EMA, resolve(EMA, Overrides.parse(overrides)))


@pytest.mark.parametrize(
    ("overrides", "topic", "sentence"),
    [
        (
            {"options": {"starting_points": 25000}},
            "option",
            "How many points does each player start with? 25,000 (was: 30,000)",
        ),
        (
            {"options": {"multiple_winners": "first_in_turn"}},
            "option",
            (
                "Who wins when several players claim one discard? "
                "Only the first in turn (was: All of them)"
            ),
        ),
        ({"options": {"rule_values": {"pinfu": None}}}, "rule", f"{PINFU}: off (was: on)"),
        (
            {"options": {"rule_values": {"tanyao": 2}}},
            "value",
            f"{TANYAO}: 2 han (was: 1 han)",
        ),
        ({"rules": {"pinfu": {"name": "Peace"}}}, "name", f"{PINFU}: now called Peace 平和"),
        (
            {"rules": {"tanyao": {"replaces": ["pinfu"]}}},
            "exclusions",
            f"{TANYAO} replaces: {PINFU} (was: none)",
        ),
        (
            {"rules": {"tanyao": {"also": ["self-draw"]}}},
            "condition",
            f"{TANYAO}: fits other hands",
        ),
        (
            {"rules": {"tanyao": {"needs_yaku": True}}},
            "value",
            f"{TANYAO}, needs a yaku: yes (was: no)",
        ),
        ({"added": [HOUSE]}, "rule", "Lucky: added (2 han)"),
        ({"removed": ["pinfu"]}, "rule", f"{PINFU}: removed"),
    ],
)
def test_one_change_is_one_sentence(overrides, topic, sentence):
    assert [(one.topic, str(one)) for one in told(**overrides)] == [(topic, sentence)]


def test_an_option_is_not_told_again_as_what_it_sets():
    assert [one.key for one in told(options={"red_fives": True})] == ["red_fives"]


def test_one_option_that_does_not_fit_the_other_table_does_not_repeat_the_rest():
    subjects = [one.subject for one in differences(EMA, shipped_profile("sanma"))]
    assert "Seats" in subjects
    assert "Starting points" not in subjects


def test_moving_one_rule_is_one_move():
    order = ["tanyao", *(rule.id for rule in EMA.rules if rule.id != "tanyao")]
    assert list(map(str, told(order=order))) == [f"{TANYAO}: now comes first"]


def test_another_strategy_is_told_in_its_own_sentences():
    found = told(settings={"ranking": {"id": "balance"}})
    assert "what they won or lost" in next(one for one in found if one.subject == "Ranking").after


def test_a_mended_description_is_no_difference():
    assert told(rules={"pinfu": {"description": "Other words."}}) == []


def test_any_two_neighbours_among_the_shipped_profiles_can_be_compared():
    profiles = sorted(map(shipped_profile, shipped_names()), key=lambda profile: profile.grammar)
    for before, after in zip(profiles, [*profiles[1:], profiles[0]], strict=True):
        found = differences(before, after)
        assert found
        assert all(one.subject and one.after and one.before != one.after for one in found)
