import os
from dataclasses import replace
from random import Random

import pytest

from games.log import Log, read_log
from games.services.archive import Replay
from games.table.blanks import BlankForm
from games.table.forms import EntryForm, entry_context
from games.table.forms.amounts import usual_amounts
from games.waiting_hands import Hands
from mahjongsite.demo.play import SimulatedTable
from rules import engine
from rules.engine.play.kinds.win import WinEntry
from rules.engine.play.prospects import Prospects
from rules.engine.settlement.netting import net
from tests.games.support import game_of
from tests.games.table.support import HTMX, Controls, Phone, a_win
from tests.players.factories import ClubFactory, organiser_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]

AWKWARD = ("<b>Ann</b> & Co", 'Bo "the Wall" Lindqvist', "陳", "Dara")
SAMPLE = [
    ("riichi-ema", {}),
    ("taiwanese", {}),
    ("sichuan", {}),
    ("bmja", {}),
    ("american", {"pie": 200}),
]
EVERY = [(slug, {}) for slug in sorted({n.partition("@")[0] for n in engine.shipped_names()})]
RULES, DEALS = (EVERY + SAMPLE[-1:], 16) if os.environ.get("EVERY_BLANK") else (SAMPLE, 3)


def blank_for(phone, language="en"):
    headers = {**HTMX, "Accept-Language": language}
    return phone.client.get(phone.url("blank_form"), headers=headers).text


def contexts_of(slug, options):
    """After each entry of a game that is played at random."""
    seats = 3 if slug == "sanma" else 4
    game = game_of(slug, players=AWKWARD[:seats], **options)
    replay, people = Replay(game, AWKWARD[:seats]), read_log(game).participants
    SimulatedTable(game.ruleset_version, Random(slug)).play(replay, [1] * seats, DEALS)
    for place in range(1, len(replay.entries) + 1):
        context = entry_context(Log(game, people, replay.entries[:place]))
        yield replace(context, waiting=Hands(), declared=[1] if place % 2 else [])


@pytest.mark.parametrize(("slug", "options"), RULES)
def test_a_shared_form_and_its_amounts_are_what_the_table_would_work_out_alone(slug, options):
    for context in contexts_of(slug, options):
        assert BlankForm(context, "", {}).draw() == EntryForm(context).draw()
        runtime, state = context.runtime, context.state
        amounts, prospects = usual_amounts(runtime, state, context.names), Prospects(runtime, state)
        for way, rows in amounts["wins"].items():
            winner, source, *extra = way.split()
            discarder = None if source == "self" else int(source)
            wins = prospects.usual_wins(int(winner), discarder, dict.fromkeys(extra, True))
            assert [(amounts["buttons"][button]["claimed"], gains) for button, *gains in rows] == [
                (win.claim.claimed, [net(win.result.transfers)[n] for n in state.chairs])
                for win in wins
            ]


def test_another_table_and_another_deal_need_no_drawing(monkeypatch):
    Phone(game_of("mcr"))
    monkeypatch.setattr(EntryForm, "draw", lambda form: pytest.fail("It was drawn again."))
    monkeypatch.setattr(Prospects, "win", lambda *args: pytest.fail("It was settled again."))
    game = game_of("mcr", players=AWKWARD)
    scorer, other = Phone(game), Phone(game)
    scorer.save(a_win(1, 0, value=8))
    assert "Chen" not in scorer.html
    held = Controls(blank_for(other)).held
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


def test_a_new_game_takes_up_its_clubs_habits():
    club = ClubFactory()
    ticked = {"player": 1, "from": 0, "claimed": {"rules": {"thirteen-orphans": 1}}}
    game_of("mcr", {"outcome": "win", "wins": [ticked]}, club=club)
    own, other = (Phone(game_of("mcr", club=each)) for each in (club, ClubFactory()))
    assert (own.form.held["w0-way"], other.form.held["w0-way"]) == (["patterns"], ["value"])
    unfolded = [phone.html.partition("All other patterns")[0] for phone in (own, other)]
    assert ["rule-thirteen-orphans" in html for html in unfolded] == [True, False]


def test_a_save_scores_once_and_makes_few_queries(monkeypatch, django_assert_max_num_queries):
    club, scored, settle = ClubFactory(), [], WinEntry.settle
    phone = Phone(game_of("mcr", club=club), organiser_of(club))
    monkeypatch.setattr(WinEntry, "settle", lambda *args: scored.append(args) or settle(*args))
    with django_assert_max_num_queries(14):  # Two of them are the test's own savepoint.
        assert phone.save(a_win(1, 0, value=8)) == "stored"
    assert len(scored) == 1
