import pytest

from players.access import Actor
from players.changes import changes_to, describe
from players.errors import Conflict, Forbidden, Refused
from rules.engine import RuleError
from rules.models import Ruleset
from rules.services import club_rules as rules
from tests.rules.support import draft_of, house_rules, published, scored, typed_card

TWO_HAN = {"options": {"rule_values": {"tanyao": 2}}}


@pytest.fixture
def olive(organiser):
    return Actor(organiser)


@pytest.fixture
def ruleset(olive, club, ema):
    return rules.create_ruleset(actor=olive, club=club, name="Thursday Riichi", base=ema)


def step(service, actor, ruleset, **arguments):
    return service(actor=actor, ruleset=ruleset, revision=ruleset.revision, **arguments)


def test_each_freeze_is_the_next_version_and_is_logged(olive, ruleset):
    first = step(rules.freeze_draft, olive, ruleset)
    step(rules.save_draft, olive, ruleset, overrides={"order": ["pinfu"]})
    step(rules.save_draft, olive, ruleset, overrides=TWO_HAN)
    second = step(rules.freeze_draft, olive, ruleset)
    assert second.public_name == "sparrows.thursday-riichi@2"
    assert (scored(first.public_name).value, scored(ruleset.slug).value) == (8000, 12000)
    assert [sentence for _change, sentence in describe(changes_to(ruleset).order_by("id"))] == [
        "began the rules Thursday Riichi",
        "saved version 1 of Thursday Riichi",
        "worked on the draft of Thursday Riichi",
        "saved version 2 of Thursday Riichi",
    ]


def test_a_draft_that_changes_nothing_makes_no_version(olive, ruleset):
    first = step(rules.freeze_draft, olive, ruleset)
    step(rules.save_draft, olive, ruleset, overrides={})
    assert step(rules.freeze_draft, olive, ruleset) == first
    assert list(ruleset.versions.all()) == [first]


def test_nonsense_is_kept_as_a_draft_but_never_frozen(olive, ruleset):
    for code, overrides in {
        "unknown-option": {"options": {"red_fife": True}},
        "incompatible-option": {"card": {}},
        "unknown-rule": {"rules": {"tanyo": {"name": "x"}}},
        "not-customisable": {"settings": {"seats": 3}},
        "bad-rule": {"added": [{"id": "mine"}]},
        "unknown-field": {"half": "typed"},
    }.items():
        step(rules.save_draft, olive, ruleset, overrides=overrides)
        with pytest.raises(RuleError) as caught:
            step(rules.freeze_draft, olive, ruleset)
        assert caught.value.code == code
        assert ruleset.draft().overrides == overrides
    assert ruleset.newest() is None


def test_what_a_database_cannot_hold_is_refused(olive, ruleset):
    for overrides in ({"a": ["\0"]}, {"\ud800": 1}, {"a": float("nan")}, {"a": "x" * 2**20}):
        with pytest.raises((Refused, RuleError)):
            step(rules.save_draft, olive, ruleset, overrides=overrides)


def test_the_slower_of_two_editors_is_told(olive, ruleset):
    elsewhere = Ruleset.objects.get(pk=ruleset.pk)
    step(rules.save_draft, olive, ruleset, overrides=TWO_HAN)
    for service, arguments in [
        (rules.save_draft, {"overrides": {}}),
        (rules.freeze_draft, {}),
        (rules.discard_draft, {}),
    ]:
        with pytest.raises(Conflict):
            step(service, olive, elsewhere, **arguments)
    assert ruleset.draft().overrides == TWO_HAN


def test_only_its_organisers_change_it(ruleset, ema, club, member, outsider, curator, olive):
    for actor in (Actor(), Actor(member), Actor(outsider), Actor(curator)):
        mine = {"actor": actor, "ruleset": ruleset}
        for service, arguments in [
            (rules.create_ruleset, {"actor": actor, "club": club, "name": "X", "base": ema}),
            (rules.save_draft, {**mine, "revision": 0, "overrides": {}}),
            (rules.move_to_base, {**mine, "revision": 0, "base": ema}),
            (rules.freeze_draft, {**mine, "revision": 0}),
            (rules.discard_draft, {**mine, "revision": 0}),
            (rules.rename_ruleset, {**mine, "name": "X"}),
            (rules.retire_ruleset, mine),
        ]:
            with pytest.raises(Forbidden):
                service(**arguments)
    with pytest.raises(Forbidden):
        step(rules.save_draft, olive, ema.ruleset, overrides={})


def test_moving_to_a_newer_base_keeps_the_overrides(olive, club, ema, load_profile):
    ours = house_rules(club, ema, **TWO_HAN)
    assert rules.newer_base(ours) is None
    draft = draft_of(ema)
    draft.bindings.filter(rule_id="pinfu").update(name="Peace")
    newer = published(draft)
    assert rules.newer_base(ours) == newer

    with pytest.raises(Refused, match="Choose a version"):
        step(rules.move_to_base, olive, ours.ruleset, base=load_profile("sanma"))
    ours.ruleset.refresh_from_db()
    step(rules.move_to_base, olive, ours.ruleset, base=newer)
    moved = step(rules.freeze_draft, olive, ours.ruleset).profile
    assert (moved.rule("pinfu").name, moved.rule("tanyao").closed) == ("Peace", 2)


def test_a_copy_of_a_card_is_a_card_on_the_same_base(olive, club, load_profile):
    last_year = typed_card(club, load_profile("american"))
    draft = rules.create_ruleset(actor=olive, club=club, name="Next", base=last_year).draft()
    assert (draft.base, draft.overrides) == (last_year.base, last_year.overrides)
    assert draft.has_typed_card


def test_names_are_distinct_and_any_name_gets_a_slug(olive, club, ema, ruleset):
    def slug(name):
        return rules.create_ruleset(actor=olive, club=club, name=name, base=ema).short_slug

    assert [slug(name) for name in ("東風", "南風", "New")] == ["rules", "rules-2", "new-2"]
    with pytest.raises(Refused, match="already"):
        slug("THURSDAY  riichi")
    rules.rename_ruleset(actor=olive, ruleset=ruleset, name="Friday")
    assert slug("Thursday Riichi") == "thursday-riichi-2"


def test_discarding_the_first_draft_leaves_nothing(olive, club, ruleset):
    step(rules.discard_draft, olive, ruleset)
    assert not club.rulesets.exists()
