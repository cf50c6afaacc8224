import pytest

from players.access import HOST, Actor
from rules.engine import RuleError
from rules.lookup import (
    find_version,
    finder,
    may_see_card,
    published_versions,
    readable_versions,
    versions_for,
)
from rules.services.club_rules import retire_ruleset
from tests.rules.support import draft_of, house_rules, published, typed_card

VISITOR = Actor()


def refusal(name, actor=VISITOR):
    with pytest.raises(RuleError) as caught:
        find_version(name, actor)
    return caught.value


def make_public(club):
    club.is_public = True
    club.save()


def test_a_bare_slug_is_the_curators_newest_and_a_number_stays_put(ema):
    draft = draft_of(ema)
    assert find_version(" Riichi-EMA ", VISITOR) == ema
    first = published(draft)
    second = published(draft_of(first))
    assert second.public_name == "riichi-ema@local-2"
    assert find_version("riichi-ema", VISITOR) == second
    assert find_version("riichi-ema@local-1", VISITOR) == first
    assert find_version("riichi-ema@1", VISITOR) == ema
    assert list(published_versions()) == [second]


def test_a_name_that_finds_nothing_is_told_the_nearest(ema):
    draft_of(ema)
    for name in ("richi-ema", "riichi-ema@2", "riichi-ema@draft", "riichi-ema\0", "riichi-ema@"):
        assert str(refusal(name)).endswith('Did you mean "riichi-ema"?')
    for name in ("", "\ud800", "riichi-ema@" + "9" * 5000, ema.fingerprint):
        assert refusal(name).code == "unknown-profile"


def test_a_clubs_rules_are_visible_only_where_the_club_is(ema, club, member, outsider, curator):
    ours = house_rules(club, ema)
    assert find_version("sparrows.thursday@1", Actor(member)) == ours
    for actor in (VISITOR, Actor(outsider), Actor(curator)):
        assert refusal("sparrows.thursday", actor).code == "unknown-profile"
        assert "thursday" not in str(refusal("sparrows.thursda", actor))
        assert list(readable_versions(actor)) == [ema]
    make_public(club)
    assert find_version("sparrows.thursday", VISITOR) == ours
    assert list(readable_versions(VISITOR)) == [ema, ours]


def test_a_public_clubs_typed_card_is_for_its_members(load_profile, club, member, outsider):
    american = load_profile("american")
    card = typed_card(club, american)
    make_public(club)
    assert find_version(card.public_name, Actor(member)) == card
    assert may_see_card(VISITOR, american)
    for actor in (VISITOR, Actor(outsider)):
        assert refusal(card.public_name, actor).code == "private-card"
        assert not may_see_card(actor, card)
        assert versions_for(actor, club) == [american]


def test_a_club_is_offered_its_usual_rules_then_its_own(load_profile, ema, club, other_club):
    sanma = load_profile("sanma")
    ours, old = house_rules(club, ema), house_rules(club, ema, "Old")
    house_rules(other_club, ema)
    retire_ruleset(actor=HOST, ruleset=old.ruleset)
    club.usual_rulesets = ["sanma", "gone"]
    assert versions_for(HOST, club) == [sanma, ours, ema]
    assert versions_for(HOST, None) == [ema, sanma]
    assert find_version(old.public_name, HOST) == old


def test_a_finder_asks_once_for_each_name(ema, django_assert_num_queries):
    find = finder(VISITOR)
    with django_assert_num_queries(1):
        assert find("riichi-ema") is find("riichi-ema") is ema.runtime
    with django_assert_num_queries(2):  # The second looks for the nearest name.
        for _ in range(3):
            with pytest.raises(RuleError):
                find("nothing")
