import pytest

from games.table.forms import EntryForm
from tests.games.support import game_of
from tests.games.table.support import HTMX, Controls, Phone, a_win

pytestmark = pytest.mark.django_db


def blank_for(phone, language="en"):
    headers = {**HTMX, "Accept-Language": language}
    return phone.client.get(phone.url("blank_form"), headers=headers).text


def test_one_phone_draws_the_next_form_for_its_table(monkeypatch):
    game = game_of("mcr")
    scorer, other = Phone(game), Phone(game)
    scorer.save(a_win(1, 0, value=8))
    monkeypatch.setattr(EntryForm, "draw", lambda form: pytest.fail("It was drawn again."))
    held = Controls(blank_for(other)).held
    assert held.keys() == scorer.form.held.keys()
    assert held["version"] == scorer.form.held["version"]
    for own in ("client_id", "csrfmiddlewaretoken"):
        assert held[own] != scorer.form.held[own]


def test_it_is_drawn_anew_for_another_language_name_or_deal():
    game = game_of("mcr")
    phone = Phone(game)
    assert "Who won?" in blank_for(phone)
    assert "Who won?" not in blank_for(phone, "nl")
    game.participants.filter(number=0).update(typed_name="Zed")
    assert "Zed" in blank_for(phone).partition("</form>")[0]
    phone.save({**a_win(1, 0), "w0-way": "patterns", "w0p-rule-full-flush": 1})
    assert Controls(blank_for(phone)).held["w0-way"] == ["patterns"]
    assert Controls(blank_for(phone)).held["w0p-rule-full-flush"] == []
