import pytest
from django import forms
from django.http import QueryDict

from rules.engine import parse_hand, shipped
from rules.forms import EvidenceForm, HandField, hand_to_json
from tests.rules.forms.support import as_sent

CLOSED = parse_hand("234m234p234567s55p", "7s")


def evidence(query="", hand=CLOSED, profile="riichi-ema", **switches):
    return EvidenceForm(shipped(profile), hand, QueryDict(query), **switches)


def test_an_answer_brings_its_further_questions():
    assert "ura_indicators" not in evidence().fields
    assert "ura_indicators" in evidence("riichi=riichi").fields


def test_the_tiles_rule_questions_out():
    assert "riichi" not in evidence(hand=parse_hand("234m234p567s55p [234s]", "7s")).fields


def test_an_answer_that_another_rules_out_is_dropped():
    form = evidence("seat_wind=west&discarder=west&ippatsu=on")
    assert (form.answers(), form.errors) == ({"seat_wind": "west"}, {})


def test_nonsense_is_refused():
    assert list(evidence("seat_wind=up&honba=-1").errors) == ["seat_wind", "honba"]


def test_a_game_supplies_its_own_facts():
    form = evidence(in_game=True, known={"win_by": "self_draw"})
    assert not any(fact.from_game for fact in form.facts.values())
    assert "riichi" in form.fields
    assert "furiten" not in form.fields


def test_a_claim_is_asked_only_what_its_value_leaves_open():
    assert "riichi" not in evidence(hand=None, claimed=True).fields
    assert "jokerless" in evidence(hand=None, profile="american", claimed=True).fields


def test_rare_facts_are_folded_away_unless_given():
    assert '<details id="evidence-rare">' in str(evidence())
    assert '<details id="evidence-rare" open>' in str(evidence("last_tile=on"))


def test_stored_answers_come_back_unchanged():
    answers = {"riichi": "double", "ippatsu": True, "ura_indicators": "3p", "honba": 2}
    shown = EvidenceForm(shipped("riichi-ema"), CLOSED, answers=answers)
    assert evidence(as_sent(shown).urlencode()).answers() == answers


@pytest.mark.parametrize(
    ("profile", "entered", "winning_tile"),
    [
        pytest.param("riichi-ema", ("55P 234m [789s]", ""), "4m", id="the last one written"),
        pytest.param("riichi-ema", ("55p234m", "5p"), "5p", id="the one chosen"),
        pytest.param("riichi-ema", ("55p1f", ""), "5p", id="never a flower that is set aside"),
        pytest.param("american", ("55p1f", ""), "1f", id="but one that is in the hand"),
    ],
)
def test_the_winning_tile(profile, entered, winning_tile):
    assert hand_to_json(HandField(shipped(profile)).clean(entered))["winning_tile"] == winning_tile


def test_unreadable_tiles_are_refused():
    with pytest.raises(forms.ValidationError, match="no partner"):
        HandField(shipped("riichi-ema")).clean(("[123m", ""))
