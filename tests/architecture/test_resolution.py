"""Base and overrides resolve to one fingerprint, and what does not fit a profile fails closed."""

from pathlib import Path

import pytest

from rules import engine
from rules.engine import Overrides, Profile, resolve, shipped_profile
from rules.engine.options import OPTION_SETS
from tests.rules.engine.support import refused

every_profile = pytest.mark.parametrize("name", engine.shipped_names())


def changed(name, **overrides):
    return resolve(shipped_profile(name), Overrides.parse(overrides))


@every_profile
def test_a_snapshot_resolves_to_itself(name):
    profile = shipped_profile(name)
    assert Profile.parse(engine.read_json(profile.snapshot.encode())).snapshot == profile.snapshot
    assert changed(name).fingerprint == profile.fingerprint


def test_a_shipped_version_never_changes():
    """Games point at these. To change how a profile scores, add a version."""
    lines = Path(__file__).with_name("fingerprints.txt").read_text().splitlines()
    released = dict(line.split() for line in lines)
    assert {name: shipped_profile(name).fingerprint for name in engine.shipped_names()} == released


def test_equal_rules_have_one_fingerprint_however_they_were_reached():
    options = {"ippatsu": True, "open_tanyao": False, "local_yaku": ["kanburi", "uumensai"]}
    backwards = {"local_yaku": ["uumensai", "kanburi"], "open_tanyao": False}
    edits = {"tanyao": {"open": None}, "kanburi": {"enabled": True}, "uumensai": {"enabled": True}}
    profiles = [
        resolve(changed("riichi-ema", options={"ippatsu": False}), Overrides(options=options)),
        changed("riichi-ema", options=backwards),
        changed("riichi-ema", rules=edits),
    ]
    assert len({profile.fingerprint for profile in profiles}) == 1
    assert profiles[0].fingerprint != shipped_profile("riichi-ema").fingerprint


def test_mending_a_description_makes_no_new_ruleset():
    mended = changed("riichi-ema", rules={"pinfu": {"description": "Better.", "example": {}}})
    assert mended.fingerprint == shipped_profile("riichi-ema").fingerprint


def test_a_value_wins_over_an_option_but_not_over_one_that_its_rule_needs():
    values = {"tanyao": {"open": 2}, "ippatsu": 2}
    options = {"rule_values": values, "open_tanyao": False, "ippatsu": False}
    profile = changed("riichi-ema", options=options)
    assert profile.rule("tanyao").open == 2
    assert "ippatsu" not in profile.active_rules


@every_profile
def test_the_options_of_other_rules_are_refused(name):
    known = {option.id for each in OPTION_SETS.values() for option in each.options}
    for option in known - set(shipped_profile(name).options):
        with refused("incompatible-option"):
            changed(name, options={option: True})


@every_profile
def test_unknown_ids_and_another_grammars_fields_are_refused(name):
    profile = shipped_profile(name)
    first = profile.rules[0].id
    foreign = "doubles" if profile.grammar == "riichi" else "closed"
    for overrides, code in (
        ({"options": {"rule_values": {"no-such-rule": 1}}}, "unknown-rule"),
        ({"rules": {first: {"replaces": ["no-such-rule"]}}}, "unknown-rule"),
        ({"rules": {first: {"predicate": "no-such-predicate"}}}, "unknown-predicate"),
        ({"rules": {first: {foreign: 1}}}, "unknown-field"),
        ({"settings": {"ending.id": "never"}}, "unknown-ending"),
        ({"settings": {"shapes": ["no-such-shape"]}}, "unknown-shape"),
    ):
        with refused(code):
            changed(name, **overrides)


@pytest.mark.parametrize(
    ("name", "options", "code"),
    [
        ("riichi-ema", {"uma": [10, 5, 0, -5]}, "bad-value"),
        ("sanma", {"uma": [15, 5, -5, -15]}, "bad-value"),
        ("riichi-ema", {"starting_points": 31000}, "conflicting-options"),
        ("riichi-ema", {"honba_points": 200}, "bad-value"),
        ("riichi-ema", {"rule_values": {"renhou": 3}}, "bad-value"),
        ("riichi-ema", {"rule_values": {"pinfu": {"closed": 0}}}, "bad-value"),
        ("riichi-ema", {"rule_values": {"pinfu": {"limit": True}}}, "unknown-field"),
    ],
)
def test_nonsense_is_refused(name, options, code):
    with refused(code):
        changed(name, options=options)


def test_a_club_keeps_to_options_and_rules_of_its_own():
    base = shipped_profile("riichi-ema")
    with refused("not-customisable"):
        Overrides(settings={"seats": 3}).check_as_house_rules(base)
    with refused("bad-rule"):
        Overrides(added=[{"id": "lucky"}]).check_as_house_rules(base)
