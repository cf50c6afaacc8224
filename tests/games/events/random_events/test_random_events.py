"""Random events in each preset, through every official's action and its undoing.

For a longer run, set EVENT_SEEDS to the number of events in each preset.
"""

import os
from copy import deepcopy
from random import Random

import pytest

from games.events.models import Cut, Event, EventEntry, EventTable, Method, Penalty, Seat, Session
from games.events.presets import PRESETS
from games.events.results import entries_of, shared_results
from games.events.services.events import hide_standings
from games.events.versions import version_of
from games.events.views.pages import Visit
from games.models import Participant
from players.access import HOST
from tests.games.events.random_events import plain
from tests.games.events.random_events.officials import Officials
from tests.games.events.support import event_of, names

RULINGS = [
    *("totals", "end_game", "void", "extra_time", "clock", "penalty", "lateness", "absence"),
    *("two_absent", "status", "late_entry", "check_in", "settings", "hide", "referee"),
    *("penalty", "absent_twice"),
]
GAME = ("game__status", "game__totals_only", "game__visibility", "game__entry_count")
FORMATS = [
    pytest.param(preset, rules, marks=() if rules == "riichi-ema" else pytest.mark.sqlite_only)
    for preset, rules in plain.RULES
]


def test_every_preset_is_tried():
    assert {preset for preset, _rules in plain.RULES} == set(PRESETS)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENT_SEEDS", "1"))))
@pytest.mark.parametrize(("preset", "rules"), FORMATS)
def test_standings_are_the_plain_ones_and_each_undo_is_exact(club, member, preset, rules, seed):
    dice = Random(f"{preset} {rules} {seed}")
    teams = {name: f"Team {at % 3}" for at, name in enumerate(names(dice.choice([9, 10, 11])))}
    lines = [f"{name},,,{team}" for name, team in teams.items()]
    settings = {"method": Method.MIXED, "seating": "random", "teams_apart": False}
    event = event_of(club, preset, lines, rules=rules, drawn=False, **settings)
    players = {name: plain.Player(team) for name, team in teams.items()}
    paper = plain.Event(deepcopy(plain.RULES[preset, rules]), players)
    officials = Officials(event, paper, dice, member)
    rulings = dice.sample(RULINGS, len(RULINGS))

    def act(name, *, is_undone):
        before = (stored(), deepcopy(officials.paper)) if is_undone else None
        undo = getattr(officials, name)()
        check(event, officials.paper, name)
        if undo and before:
            undo()
            assert stored() == before[0], f"undoing {name}"
            officials.paper = before[1]
            check(event, officials.paper, f"undoing {name}")

    def go_on(name, *, with_undo):
        if with_undo:
            act(name, is_undone=True)
        getattr(officials, name)()

    def rule(count):
        for _ruling in range(count):
            act(rulings.pop(), is_undone=dice.random() < 0.5)
        while not all(officials.paper.has_result(t) for t in tables_of(officials.paper)):
            officials.missing_totals()

    go_on("draw", with_undo=True)
    undone_in = dice.randrange(3)
    for number, (during, on_appeal) in enumerate([(4, 2), (5, 2), (3, 1)]):
        if number == 2:
            go_on("cut", with_undo=True)
        for step in ("seat", "swap", "publish", "open"):
            go_on(step, with_undo=number == undone_in)
        officials.deal_on_a_phone()
        act("missing_totals", is_undone=True)
        rule(during)
        go_on("approve", with_undo=number == undone_in)
        rule(on_appeal)
        if number == 1:
            act("absent_twice", is_undone=True)
            act("two_absent", is_undone=True)
    hide_standings(actor=HOST, event=event, hidden=False)
    act("finish", is_undone=True)


def tables_of(paper):
    return [table for session in paper.sessions for table in session.tables]


def check(event, paper, after):
    event = Event.objects.get(pk=event.pk)
    results = shared_results(event, version_of(event))  # Any part that is out of date would show.
    found = {row.who.name: (row.place, row.total, row.points) for row in results.players}
    assert found == paper.standings(), after
    assert {row.who: row.total for row in results.by_label("team")} == paper.teams(), after
    statuses = {entry.name: entry.status for entry in entries_of(event)}
    assert statuses == {name: player.status for name, player in paper.players.items()}, after
    visit, seats = Visit(None, HOST, event, ""), Seat.objects.order_by("pk").values_list
    assert sessions_as_shown(visit.sessions) == sessions_as_shown(event.sessions.all()), after
    assert visit.cuts == list(event.cuts.all()), after
    assert visit.shared_rows("seats", seats) == list(seats()), after


def sessions_as_shown(sessions):
    return [(one.number, one.phase, one.clock_started_at, one.clock_used) for one in sessions]


def stored():
    """All that an undo must put back. Versions, the log and the clock's seconds move on."""
    sitting = Participant.objects.filter(has_left=False).order_by("pk")
    return [
        [row | {"revision": 0, "scoring_revision": 0} for row in Event.objects.values()],
        list(Event.referees.through.objects.values_list("user")),
        *(
            list(model.objects.order_by("pk").values())
            for model in (EventEntry, Seat, Penalty, Cut)
        ),
        [(one.number, one.phase, bool(one.clock_started_at)) for one in Session.objects.all()],
        list(EventTable.objects.order_by("pk").values("extra_minutes", *GAME)),
        list(sitting.values()),
    ]
