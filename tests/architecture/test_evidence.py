"""Each profile asks for its own facts only, and a rule that is off takes its question with it."""

import pytest

from rules import engine
from rules.engine import Overrides, compile_profile, parse_hand, resolve, shipped, shipped_profile
from rules.engine.evidence import FACTS, Evidence

CLOSED = parse_hand("123567p234678s99s", "3p")
OPEN = parse_hand("123567p23499s [8888s]", "4s")

# Facts that belong to some families, and that no other may ask for.
OWN_FACTS = {
    "riichi": {"riichi", "sanma"},
    "dora_indicators": {"riichi", "sanma"},
    "honba": {"riichi", "sanma"},
    "nuki": {"sanma"},
    "door_wind": {"taiwanese"},
    "ready_declaration": {"taiwanese"},
    "winner_discarded_same": {"zung-jung"},
    "jokerless": {"american"},
    "goulash": {"classical"},
    "last_of_kind": {"mcr", "new-style"},
}


def asked(runtime, hand=None, **answers):
    return {fact.id: fact for fact in runtime.questions(hand, answers)}


def test_the_registry_and_the_type_agree():
    assert tuple(FACTS) == Evidence.__struct_fields__


@pytest.mark.parametrize("name", engine.shipped_names())
def test_a_profile_asks_for_no_other_familys_facts(name):
    runtime = shipped(name)
    foreign = {fact for fact, owners in OWN_FACTS.items() if runtime.profile.family not in owners}
    assert not foreign & set(runtime.facts)
    assert "win_by" in runtime.facts


@pytest.mark.parametrize("name", engine.shipped_names())
def test_switching_its_rules_off_removes_a_question(name):
    runtime = shipped(name)
    readers = [
        rule.id
        for rule in runtime.profile.rules
        if any("last_tile" in predicate.needs for predicate in rule.predicates)
    ]
    assert ("last_tile" in runtime.facts) == bool(set(readers) & set(runtime.profile.active_rules))
    off = runtime.with_options({"rule_values": dict.fromkeys(readers)})
    assert "last_tile" not in off.facts


def test_an_option_brings_its_question():
    ema = shipped("riichi-ema")
    assert "open_riichi" not in ema.facts
    assert "open_riichi" in ema.with_options({"local_yaku": ["open-riichi"]}).facts
    assert "ippatsu" not in ema.with_options({"ippatsu": False}).facts


def test_nothing_is_asked_that_the_tiles_or_earlier_answers_tell():
    ema = shipped("riichi-ema")
    assert "riichi" in asked(ema, CLOSED)
    assert not {"riichi", "first_turn", "liable", "replacement_tile"} & set(asked(ema, OPEN))
    assert "ippatsu" not in asked(ema, CLOSED)
    assert "ippatsu" in asked(ema, CLOSED, riichi="riichi")
    assert "ippatsu" not in asked(ema, OPEN, riichi="riichi")
    assert "replacement_tile" in asked(ema, OPEN, win_by="self_draw")
    assert "discarder" not in asked(ema, CLOSED, win_by="self_draw")
    discarder = asked(shipped("sanma"), CLOSED, seat_wind="south")["discarder"]
    assert list(discarder.control.labels) == ["east", "west"]


def test_a_house_bonus_becomes_something_to_tick():
    bonus = {"id": "house-birthday", "name": "Birthday", "predicate": "house-bonus", "closed": 2}
    overrides = Overrides(added=[{**bonus, "params": {"rule": "house-birthday"}}])
    runtime = compile_profile(resolve(shipped_profile("riichi-ema"), overrides))
    assert runtime.facts["house_bonuses"].control.labels == {"house-birthday": "Birthday"}
    assert runtime.win(CLOSED, {"house_bonuses": ["house-birthday"]}).score.detail["han"] == 2
    assert not runtime.win(CLOSED, {}).score.legal
