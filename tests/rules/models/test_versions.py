import pytest

from rules.engine import Overrides, Profile, parse_hand, resolve, shipped_profile
from rules.engine.profiles import GRAMMARS
from rules.models import GrammarConfig, ProfileSnapshot, RuleBinding, RulesetVersion
from rules.models.columns import columns_for
from rules.models.riichi import RiichiBinding
from tests.rules.support import HAND, draft_of, house_rules, published, scored


@pytest.mark.parametrize("grammar", list(GRAMMARS))
@pytest.mark.parametrize("part", [GrammarConfig, RuleBinding])
def test_each_field_of_a_grammar_has_a_column(part, grammar):
    model = part.for_grammar(grammar)
    assert len(columns_for(model, model.spec())) == len(model.spec().model_fields)


def test_each_field_of_a_profile_has_a_column():
    unstored = Profile.model_fields.keys() - columns_for(RulesetVersion, Profile).keys()
    assert unstored == {"format", "config", "rules"}


def test_every_shipped_profile_reads_back_whole_in_two_queries(
    all_profiles, django_assert_num_queries
):
    for slug, loaded in all_profiles.items():
        version = RulesetVersion.objects.frozen().get(pk=loaded.pk)
        with django_assert_num_queries(2):
            assert version.profile.to_json() == shipped_profile(slug).to_json()
        assert version.fingerprint == version.profile.fingerprint


def test_a_bindings_value_and_order_change_the_score_but_not_what_was_frozen(ema):
    game = ProfileSnapshot.objects.of(ema.profile)
    before = scored("riichi-ema")
    assert (before.value, before.lines[0].rule) == (8000, "riichi")

    draft = draft_of(ema)
    RiichiBinding.objects.filter(version=draft, rule_id="tanyao").update(closed=2, position=0)
    assert scored("riichi-ema") == before
    published(draft)

    after = scored("riichi-ema")
    assert (after.value, after.lines[0].rule, after.lines[0].value) == (12000, "tanyao", 2)
    assert scored("riichi-ema@1").to_json() == before.to_json()
    game.refresh_from_db()
    hand = parse_hand(HAND["hand"], HAND["winning_tile"])
    assert game.runtime.score(hand, HAND["evidence"]).score.to_json() == before.to_json()


def test_the_same_overrides_give_one_snapshot_in_any_club(ema, club, other_club):
    options = {"red_fives": True, "starting_points": 25000}
    ours = house_rules(club, ema, options=options)
    theirs = house_rules(other_club, ema, options=dict(reversed(options.items())))
    assert ours.snapshot == theirs.snapshot != ema.snapshot
    assert ours.fingerprint == resolve(ema.profile, Overrides(options=options)).fingerprint


def test_a_clubs_version_keeps_its_rules_when_its_base_moves_on(ema, club):
    ours = house_rules(club, ema)
    draft = draft_of(ema)
    RiichiBinding.objects.filter(version=draft, rule_id="tanyao").update(closed=2)
    published(draft)
    assert scored(ours.ruleset.slug).value == 8000


def test_a_clubs_profile_has_its_bases_texts_and_its_own(ema, club):
    added = {"id": "house-x", "name": "X", "predicate": "self-draw", "closed": 1, "source": "Us"}
    ours = house_rules(club, ema, added=[added], rules={"pinfu": {"description": "Our words."}})
    profile = RulesetVersion.objects.get(pk=ours.pk).profile
    assert profile.fingerprint == ours.fingerprint
    assert profile.rule("tanyao") == ema.profile.rule("tanyao")
    assert profile.rule("pinfu").description == "Our words."
    assert profile.rule("house-x").source == "Us"
