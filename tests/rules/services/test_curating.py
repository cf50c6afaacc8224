import pytest

from players.access import HOST, Actor
from players.errors import Conflict, Forbidden, Refused
from rules.engine import shipped_names, shipped_profile
from rules.models import Frozen, RulesetVersion
from rules.services import curating
from tests.rules.support import draft_of, house_rules, published


@pytest.mark.parametrize("name", shipped_names())
def test_the_examples_of_a_shipped_profile_do_not_hold_up_a_copy(name):
    checks = curating.check_examples(shipped_profile(name))
    assert {check.rule.id: check.problem for check in checks if check.problem} == {}


def test_publishing_needs_a_source_and_examples_that_score(ema):
    draft = draft_of(ema)
    RulesetVersion.objects.filter(pk=draft.pk).update(sources=[])
    draft.bindings.filter(rule_id="pinfu").update(predicate="self-draw")
    draft.bindings.filter(rule_id="riichi").update(example={"hand": "1m", "winning_tile": "1m"})
    draft.bindings.filter(rule_id="tanyao").update(enabled=False)
    with pytest.raises(Refused) as caught:
        published(draft)
    assert "Name at least one source" in caught.value.message
    assert "The example of Pinfu" in caught.value.message
    assert "The example of Riichi" in caught.value.message
    assert ema.profile.rule("tanyao").name not in caught.value.message
    assert ema.ruleset.newest() == ema


def test_a_preset_must_fit_the_draft(ema):
    draft = draft_of(ema)
    draft.presets = [{"name": "Long", "options": {"rounds": 99}}]
    draft.save()
    assert curating.problem_in(draft).field == "presets.Long.options.rounds"


def test_only_what_was_reviewed_is_published_and_only_once(ema):
    draft = draft_of(ema)
    reviewed = draft.ruleset.revision
    curating.begin_edit(actor=HOST, ruleset=draft.ruleset)
    with pytest.raises(Conflict):
        curating.publish(actor=HOST, draft=draft, revision=reviewed)
    published(draft)
    with pytest.raises(Frozen):
        published(draft)


def test_curators_have_the_sites_rules_and_organisers_their_clubs(ema, club, curator, organiser):
    for actor, version in [(Actor(organiser), ema), (Actor(curator), house_rules(club, ema))]:
        with pytest.raises(Forbidden):
            curating.copy_to_draft(actor=actor, version=version)
