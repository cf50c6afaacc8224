"""What the table's form asks, adds and refuses when a win is ticked."""

import pytest

from games.log import read_log
from games.models import StoredEntry
from games.table.forms.context import entry_context
from games.table.forms.entry import EntryForm
from games.table.forms.prefill import form_data
from tests.games.support import balances, game_of, play
from tests.games.table.support import Phone, a_win, entries
from tests.rules.engine.support import win

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]


def ticking(*rules, discarder=0, **answers):
    ticks = {f"w0p-rule-{rule}": 1 for rule in rules}
    figures = {f"w0p-{name}": answer for name, answer in answers.items()}
    return {**a_win(1, discarder), "w0-way": "patterns", **ticks, **figures}


def correction_form(game):
    log = read_log(game)
    context = entry_context(log, 0)
    return EntryForm(context, form_data(log.entries[0].parsed, context))


def test_nothing_is_preselected():
    held = Phone(game_of()).form.held
    assert held["w0v-fu"] == held["w0p-fu"] == held["w0p-open"] == []


def test_a_win_is_not_stored_while_a_question_is_open():
    game = game_of()
    phone = Phone(game)
    assert phone.save(ticking("haku", discarder="self")) == "draft"
    assert "Say whether the hand is open. Give the fu." in phone.html
    assert phone.save({"w0p-open": "true", "w0p-fu": 30}) == "stored"
    assert entries(game)[0]["wins"][0]["claimed"] == {"rules": {"haku": 1}, "open": True, "fu": 30}
    assert balances(game)[1] == 31100


def test_with_two_winners_a_question_names_its_winner():
    phone = Phone(game_of())
    phone.preview({**ticking("pinfu"), "winners": 2, "w1-player": 2})
    assert phone.save({"w1-way": "patterns", "w1p-rule-tanyao": 1}) == "draft"
    assert 'aria-label="Chen: Fu"' in phone.html


def test_the_calculator_asks_for_the_fu_and_refuses_an_impossible_value(client):
    game_of()
    page = "/calculator/?rules=riichi-ema&way=value&claim-han=1"
    assert "Give the fu." in client.get(page).text
    assert "No hand has 1 han with 25 fu" in client.get(f"{page}&claim-fu=25").text


def test_an_open_hand_that_waited_on_a_phone_since_the_last_release_is_stored():
    game = game_of()
    phone = Phone(game)
    sent = phone.fill(ticking("haku", discarder="self", fu=30)).form.held | {"w0p-open": "on"}
    phone.client.post(phone.url("enter"), sent)
    assert balances(game)[1] == 31100


def test_a_correction_remembers_that_the_hand_was_closed():
    form = correction_form(game_of("riichi-ema", win(1, rules={"haku": 1}, open=False, fu=40)))
    assert form.result.wins[0].score.value == 2700


def test_a_stored_claim_that_would_now_be_refused_keeps_its_result(client):
    game = play(game_of(), win(1, 0, rules={"riichi": 1, "pinfu": 1}))
    before, stored = balances(game), StoredEntry.objects.get()
    stored.entry["wins"][0]["claimed"] = {
        "rules": {"pinfu": 1, "toitoi": 1},
        "fu": 30,
        "open": False,
    }
    stored.save()
    assert balances(game) == before
    assert "Pinfu cannot go with All triplets." in correction_form(game).draw()
    phone = Phone(game)
    assert phone.undo() == "undone"
    assert phone.form.held["w0p-rule-toitoi"] == ["1"]


def test_a_rule_that_cannot_score_is_neither_offered_nor_printed(client):
    game = game_of("hong-kong")
    assert "w0p-rule-concealed-hand" not in Phone(game).form.held
    card = client.get("/rules/hong-kong/card/").text
    assert "All Pungs" in card
    assert "Concealed Hand" not in card


def test_a_preview_in_faan_leads_with_what_is_paid():
    form = correction_form(game_of("hong-kong", win(1, 0, value=3)))
    assert form.preview.worth == "32 points · 3 faan"
