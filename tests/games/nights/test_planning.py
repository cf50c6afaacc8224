from datetime import UTC, date, datetime, time

import pytest
from icalendar import Calendar

from games.models import NightPlan
from games.nights import links, planning
from games.nights.answers import answer_night
from games.nights.planning import Details
from games.nights.schedule import coming_nights, dates_of, plan_in_words, planned_night
from players.access import HOST, Actor
from players.services.members import remove_member
from tests.games.events.support import event_of
from tests.games.nights.support import at, weekly
from tests.players.support import refused

pytestmark = pytest.mark.both_databases

THURSDAY = date(2030, 3, 21)


@pytest.fixture(autouse=True)
def _before_the_clocks_change():
    with at("2030-03-20T12:00"):
        yield


@pytest.mark.parametrize(
    ("repeat", "dates", "words"),
    [
        ("weekly", "01-03 01-10 01-17 01-24", "Every Thursday"),
        ("fortnightly", "01-03 01-17 01-31 02-14", "Every other Thursday"),
        ("monthly", "01-14 02-11 03-11 04-08", "The second Monday of each month"),
        ("monthly", "01-28 02-25 03-25 04-22", "The fourth Monday of each month"),
        ("monthly", "01-31 02-28 03-28 04-25", "The last Thursday of each month"),
        ("monthly-last", "01-28 02-25 03-25 04-29", "The last Monday of each month"),
        ("monthly-date", "01-31 02-28 03-31 04-30", "Day 31 of each month"),
    ],
)
def test_the_dates_of_a_plan(repeat, dates, words):
    days = [date.fromisoformat(f"2030-{day}") for day in dates.split()]
    plan = NightPlan(repeat=repeat, starts_on=days[0], ends_on=days[-1])
    assert dates_of(plan, date(2029, 1, 1), date(2031, 1, 1)) == days
    assert dates_of(plan, days[1], days[2]) == days[1:3]
    assert plan_in_words(plan) == words


def entries(response):
    return Calendar.from_ical(response.content).events


def test_nights_keep_their_local_time_when_the_clocks_change(client, club, member):
    """Amsterdam's go forward on 31 March, during that Saturday's night, and back on 27 October."""
    weekly(club, date(2030, 3, 23), ends_at=time(4))
    client.force_login(member)
    in_calendar = entries(client.get("/c/sparrows/calendar.ics"))
    for start in (*(one.start for one in coming_nights(club)), *(e.start for e in in_calendar)):
        assert start.astimezone(club.zone).time() == time(19)
    hours = {
        f"{one.start:%m-%d}": (one.start.astimezone(UTC).hour, one.end.astimezone(UTC).hour)
        for one in in_calendar
    }
    days = ("03-23", "03-30", "04-06", "10-26", "11-02")
    assert [hours[day] for day in days] == [(18, 3), (18, 2), (17, 2), (17, 3), (18, 3)]
    listed = client.get("/api/v1/clubs/sparrows/nights/").json()["results"]
    assert [one["start"][10:] for one in listed[1:3]] == ["T19:00:00+01:00", "T19:00:00+02:00"]


def test_the_calendar_has_exceptions_and_events_and_keeps_text_as_text(client, club, member, ema):
    note = "Tea; biscuits, too\r\nEND:VEVENT\r\nBEGIN:VEVENT"
    plan = weekly(club, THURSDAY, venue="The hall", note=note)
    planning.set_cancelled(actor=HOST, club=club, day=date(2030, 3, 28), is_cancelled=True)
    moved = Details(time(14), time(17), venue="The park")
    planning.change_night(actor=HOST, club=club, day=date(2030, 4, 4), details=moved)
    NightPlan.objects.filter(pk=plan.pk).update(ends_on=date(2030, 4, 4))
    event = event_of(club)
    club.events.update(starts_on=date(2030, 5, 4), ends_on=date(2030, 5, 5))
    client.force_login(member)
    usual, cancelled, changed, tournament = entries(client.get("/c/sparrows/calendar.ics"))
    assert (usual["location"], usual["description"]) == ("The hall", note.replace("\r", ""))
    assert (cancelled["status"], cancelled["summary"]) == ("CANCELLED", "Cancelled: The Sparrows")
    assert (changed["location"], changed.end) == ("The park", datetime(2030, 4, 4, 15, tzinfo=UTC))
    assert tournament["summary"] == event.name
    assert (tournament.start, tournament.end) == (date(2030, 5, 4), date(2030, 5, 6))


def test_a_private_calendar_address_ends_when_revoked_or_with_the_membership(client, club, member):
    actor = Actor(member)
    first = links.make_calendar_link(actor=actor, club=club).path
    assert client.get(first).status_code == 200
    links.revoke_calendar_link(actor=actor, club=club)
    second = links.make_calendar_link(actor=actor, club=club).path
    assert [client.get(path).status_code for path in (first, second)] == [404, 200]
    remove_member(actor=actor, club=club, user=member)
    assert client.get(second).status_code == 404


def test_a_night_with_answers_is_cancelled_when_its_plan_drops_it(club, roster):
    plan = weekly(club, THURSDAY, venue="The hall")
    answer_night(actor=HOST, club=club, day=THURSDAY, person=roster[0], is_coming=True)
    fridays = {"repeat": "weekly", "starts_on": date(2030, 3, 22)}
    details = Details(time(20), time(23))
    assert planning.save_plan(actor=HOST, plan=plan, details=details, **fridays) == [THURSDAY]
    shown = [(one.date.day, one.is_cancelled, one.venue) for one in coming_nights(club)[:3]]
    assert shown == [(21, True, "The hall"), (22, False, ""), (29, False, "")]
    planning.set_cancelled(actor=HOST, club=club, day=THURSDAY, is_cancelled=False)
    assert planning.delete_plan(actor=HOST, plan=plan) == []
    assert [one.date for one in coming_nights(club)] == [THURSDAY]


def test_a_dropped_night_comes_back_with_its_plan_unless_it_was_called_off(club, roster):
    plan, holiday = weekly(club, THURSDAY), date(2030, 3, 28)
    for day in (THURSDAY, holiday):
        answer_night(actor=HOST, club=club, day=day, person=roster[0], is_coming=True)
    planning.set_cancelled(actor=HOST, club=club, day=holiday, is_cancelled=True)
    assert planning.delete_plan(actor=HOST, plan=plan) == [THURSDAY]
    weekly(club, THURSDAY, venue="The new hall")
    first, second = coming_nights(club)[:2]
    assert (first.is_cancelled, first.venue, second.is_cancelled) == (False, "The new hall", True)
    assert club.nights.get(date=THURSDAY).answers.get().is_coming


def test_a_day_has_one_night(club):
    weekly(club, THURSDAY)
    weekly(club, THURSDAY, "monthly", note="Beginners")
    assert [one.note for one in coming_nights(club)[:2]] == ["Beginners", ""]
    with refused("night-exists"):
        planning.add_night(actor=HOST, club=club, day=THURSDAY, details=Details(time(9), time(12)))
    assert planned_night(club, THURSDAY).starts_at == time(19)


def test_a_bad_plan_is_refused_beside_its_field(client, club, organiser):
    client.force_login(organiser)
    good = {"starts_on": "2030-03-21", "repeat": "weekly", "starts_at": "19:00", "ends_at": "22:00"}
    for field, value in [
        ("starts_on", "2030-03-19"),
        ("starts_on", "9999-12-31"),
        ("ends_on", "2030-03-20"),
        ("starts_at", "02:30"),
        ("ends_at", "19:00"),
        ("limit", 0),
        ("limit", 10**30),
        ("venue", "\u202ehall"),
    ]:
        page = client.post("/c/sparrows/nights/plans/new/", good | {field: value})
        assert list(page.context["form"].errors) == [field]
    assert coming_nights(club) == []
