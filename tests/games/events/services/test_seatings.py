from collections import Counter

import pytest

from games.events.models import Method, Phase
from games.events.progress import Progress, tables_of
from games.events.services import seatings, sessions
from games.events.services.cuts import make_cut, undo_cut
from games.events.services.events import delete_event, update_event
from games.events.services.lots import undo_draw
from games.events.services.seats import give_penalty
from games.events.services.tables import clear_totals, enter_totals
from games.models import Game
from players.access import HOST
from players.errors import Refused
from rules.engine import shipped_names
from tests.games.events.support import (
    RIICHI_TOTALS,
    event_of,
    names_at,
    opened,
    opened_as,
    play_out,
    seat_of,
    seated,
    standings,
)
from tests.rules.fixtures import stored_profile


def seating_of(session):
    return [names_at(table) for table in tables_of(session)]


def test_a_field_that_does_not_fill_the_tables_is_told_what_to_do(club):
    event = event_of(club, players=10)
    with pytest.raises(Refused, match="Add substitutes to make 12"):
        seated(event)
    tables = seating_of(seated(event, fill=True))
    assert sorted(table.count("Substitute") for table in tables) == [0, 1, 1]


@pytest.mark.parametrize(
    ("schedule", "message"),
    [
        ("1 2 3 4", "seats 4 players, and the field has 8"),
        ("1 2 3 4 | 5 6 7 8\n1 2 3 4 | 5 6 7 7", "Line 2 .* each number from 1 to 8 once"),
    ],
)
def test_a_schedule_for_another_field_is_refused(club, schedule, message):
    with pytest.raises(Refused, match=message):
        seated(event_of(club), schedule=schedule)


def test_in_a_league_everyone_sits_out_once_and_ranks_by_the_average(club):
    event = event_of(club, "league", 5, rules="riichi-ema", planned_sessions=5)
    seated(event, "fixed")
    out = Counter()
    for session in event.sessions.all():
        out.update(seat.name for seat in play_out(opened(session)).seats.filter(table=None))
    assert list(out.values()) == [1] * 5
    assert standings(event, "total", "games") == [
        ("P01", 30, 4), ("P02", 15, 4), ("P03", 0, 4), ("P04", -15, 4), ("P05", -30, 4),
    ]  # fmt: skip


@pytest.mark.parametrize("rules", sorted({name.partition("@")[0] for name in shipped_names()}))
@pytest.mark.sqlite_only
def test_a_session_can_be_played_in_every_ruleset(club, rules):
    profile = stored_profile(rules).runtime.profile
    event = event_of(club, "league", profile.seats, rules=rules)
    gains = (3000, 1000, -4000) if profile.seats == 3 else (3000, 1000, -1000, -3000)
    play_out(opened(seated(event)), [profile.starting_points + gain for gain in gains])
    assert standings(event, "place") == [(f"P0{n}", n) for n in range(1, profile.seats + 1)]


def test_seating_by_the_standings_counts_penalties_and_a_correction_reseats_nobody(club):
    event = event_of(club)
    first = opened_as(event, "P01 P03 P05 P07", "P02 P04 P06 P08")
    with pytest.raises(Refused, match="needs every result of session 1"):
        seated(event, "swiss")
    give_penalty(actor=HOST, seat=seat_of(first, "P03"), points=30_000, reason="Foul")
    give_penalty(actor=HOST, seat=seat_of(first, "P06"), points=1000, reason="Late")
    play_out(first)
    second = seated(event, "interval")
    seatings.publish(actor=HOST, session=second)
    before = seating_of(second)
    assert sorted(before[0]) == ["P01", "P02", "P04", "P05"]
    enter_totals(actor=HOST, table=first.tables.first(), totals=RIICHI_TOTALS[::-1])
    assert ("P07", 30) in standings(event, "total")
    assert seating_of(second) == before


def test_players_are_swapped_only_before_publishing(club):
    session = seated(event_of(club))
    before = seating_of(session)
    seats = [seat_of(session, before[0][0]), seat_of(session, before[1][3])]
    seatings.swap_seats(actor=HOST, session=session, seats=seats)
    before[0][0], before[1][3] = before[1][3], before[0][0]
    assert seating_of(session) == before
    seatings.publish(actor=HOST, session=session)
    with pytest.raises(Refused, match="published"):
        seatings.swap_seats(actor=HOST, session=session, seats=seats)


def test_a_cut_needs_all_results_and_whole_tables(club):
    event = event_of(club, players=12, method=Method.ELIMINATION)
    session = opened(seated(event))
    with pytest.raises(Refused, match="Approve session 1"):
        make_cut(actor=HOST, event=event, size=4)
    play_out(session)
    for size in (6, 12):
        with pytest.raises(Refused, match="multiple of 4 go on, and fewer than the 12"):
            make_cut(actor=HOST, event=event, size=size)
    thirds = sorted(
        (seat_of(session, sorted(t)[2]).entry for t in seating_of(session)),
        key=lambda e: e.start_number,
    )
    assert make_cut(actor=HOST, event=event, size=None)[6:] == thirds[:2], "lots fill the table"
    assert len(Progress(event).field) == 8


def test_every_step_can_be_undone_back_to_nothing(club):
    event = event_of(club, method=Method.MIXED)
    session = play_out(opened(seated(event)))
    make_cut(actor=HOST, event=event, size=4)
    final = seated(event)
    with pytest.raises(Refused, match="Discard it first"):
        undo_cut(actor=HOST, event=event)
    seatings.discard(actor=HOST, session=final)
    undo_cut(actor=HOST, event=event)
    sessions.undo_approval(actor=HOST, session=session)
    with pytest.raises(Refused, match="Play has begun"):
        sessions.undo_opening(actor=HOST, session=session)
    with pytest.raises(Refused, match="fixed once play starts"):
        update_event(actor=HOST, event=event, version=stored_profile("riichi-wrc"))
    for table in session.tables.all():
        clear_totals(actor=HOST, table=table)
    sessions.undo_opening(actor=HOST, session=session)
    assert (session.phase, Game.objects.count()) == (Phase.PUBLISHED, 0)
    seatings.unpublish(actor=HOST, session=session)
    seatings.discard(actor=HOST, session=session)
    undo_draw(actor=HOST, event=event)
    seated_again = event_of(club)
    seated(seated_again)
    for each in (event, seated_again):
        delete_event(actor=HOST, event=each)
    assert not club.events.exists()
