"""A typed value is held to the limit, and refused if no hand is worth it."""

import pytest
from django.urls import reverse

from games.log import read_log
from games.table.forms import EntryForm
from games.table.forms.context import entry_context
from rules.engine.play.entries import parse_entry
from tests.games.support import game_of
from tests.games.table.support import Phone, a_win, entries
from tests.rules.engine.support import win

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]

LOSERS = {"o0v-value": 0, "o2v-value": 0, "o3v-value": 0}
EXCEPTION = {"w0v-exception": "on"}


def entered(slug, value, **more):
    """What was stored for the winner and for West, and the last page."""
    game = game_of(slug)
    phone = Phone(game)
    losers = LOSERS if game.runtime.scorer.scores_losers else {}
    if phone.save({**a_win(1, 0, value=value), **losers, **more}) != "stored":
        return None, phone.html
    [entry] = entries(game)
    return entry, phone.html


@pytest.mark.parametrize(
    ("slug", "typed", "more", "paid"),
    [
        pytest.param("bmja", 1280, {}, 1000, id="over the limit"),
        pytest.param("late-qing", 1280, {}, 1280, id="no limit"),
        pytest.param("western-tm", 1500, {}, 1500, id="only a special hand is worth it"),
        pytest.param("outside-the-box", 1024, {}, 1000, id="a count"),
        pytest.param("outside-the-box", 1024, EXCEPTION, 1024, id="flowers above the limit"),
        pytest.param("outside-the-box", 1280, EXCEPTION, 1000, id="no flowers come to that"),
        pytest.param("zung-jung", 400, {}, 320, id="a sum of patterns"),
        pytest.param("zung-jung", 400, EXCEPTION, 400, id="a listed limit"),
        pytest.param("american", 85, EXCEPTION, 85, id="another card"),
    ],
)
def test_the_limit_applies_unless_the_hand_may_exceed_it(slug, typed, more, paid):
    entry, _page = entered(slug, typed, **more)
    assert entry["wins"][0]["claimed"] == {"value": paid}


@pytest.mark.parametrize(
    ("slug", "typed", "more", "reason"),
    [
        ("bmja", 3, {}, "No hand is worth 3 "),
        ("bmja", 22, {}, "No hand is worth 22 "),
        ("bmja", 48, {"o2v-value": 5000}, "No hand is worth 5,000 "),
        ("bmja", 48, {"o2v-value": 7}, "No hand is worth 7 "),
        ("zung-jung", 33, {}, "No hand is worth 33 "),
        ("american", 250, {}, "No line of this card is worth 250"),
    ],
)
def test_what_no_hand_is_worth_is_refused(slug, typed, more, reason):
    entry, page = entered(slug, typed, **more)
    assert entry is None
    assert reason in page


def test_the_preview_and_the_calculator_say_that_the_limit_applied(client):
    notice = "1,280 is over the limit, so it counts as 1,000."
    typed = {**a_win(1, 0, value=48), **LOSERS, "o2v-value": 1280}
    assert notice in Phone(game_of("bmja")).preview(typed)
    asked = {"rules": "bmja", "way": "value", "claim-value": 1280}
    assert notice in client.get(reverse("rules:calculator"), asked).text


@pytest.mark.parametrize(("slug", "value"), [("zung-jung", 400), ("american", 85)])
def test_a_stored_value_is_the_same_when_its_form_is_opened_again(slug, value):
    stored = parse_entry(win(1, 0, value=value))
    form = EntryForm(entry_context(read_log(game_of(slug))), entry=stored)
    assert form.result.wins[0].score.value == value
