import json

import pytest

from players.access import HOST, Actor
from players.errors import Forbidden, Refused
from rules.engine import RuleError
from rules.services.files import export_version, import_ruleset
from tests.rules.support import draft_of, house_rules, published, typed_card

GOOD = {"format": 1, "slug": "x", "name": "X", "status": "club", "base": "riichi-ema@1"}


def carried(version, club):
    content = export_version(actor=HOST, version=version)
    return json.loads(content), import_ruleset(actor=HOST, club=club, content=content)


def test_house_rules_travel_as_overrides(ema, club, other_club):
    ours = house_rules(club, ema, options={"red_fives": True})
    document, theirs = carried(ours, other_club)
    assert (document["base"], document["overrides"]) == ("riichi-ema@1", ours.overrides)
    assert (theirs.public_name, theirs.fingerprint) == ("dragons.thursday@1", ours.fingerprint)


def test_rules_on_a_curators_version_travel_whole_and_can_be_built_on(ema, club, other_club):
    ours = house_rules(club, published(draft_of(ema)), options={"red_fives": True})
    document, theirs = carried(ours, other_club)
    assert "base" not in document
    assert theirs.fingerprint == ours.fingerprint
    back = house_rules(other_club, theirs, "Back", options={"red_fives": False})
    assert back.fingerprint == ema.fingerprint


def test_a_card_stays_private_however_it_travels(load_profile, club, other_club):
    american = load_profile("american")
    other_club.is_public = True
    other_club.save()
    for name, base in {"Short": american, "Whole": published(draft_of(american))}.items():
        _document, theirs = carried(typed_card(club, base, name), other_club)
        with pytest.raises(RuleError, match="members"):
            export_version(actor=Actor(), version=theirs)


def test_a_bad_file_is_refused_and_leaves_nothing(ema, club, member):
    documents = [
        [],
        GOOD | {"format": 2},
        GOOD | {"base": "mcr@99"},
        GOOD | {"base": "riichi-ema@local-1"},
        GOOD | {"overrides": {"options": {"rounds": -1}}},
        GOOD | {"overrides": {"settings": {"seats": 3}}},
        GOOD | {"overrides": {"rules": {"pinfu": {"name": "\ud800"}}}},
        GOOD | {"base": None, "profile": {"grammar": "riichi"}},
    ]
    for content in [b"", b"\xff", *(json.dumps(document).encode() for document in documents)]:
        with pytest.raises((RuleError, Refused)):
            import_ruleset(actor=HOST, club=club, content=content)
    with pytest.raises(Forbidden):
        import_ruleset(actor=Actor(member), club=club, content=json.dumps(GOOD).encode())
    assert not club.rulesets.exists()
