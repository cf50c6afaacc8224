"""Opening a session's tables, running its clock, and approving its results."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.events.clock import clock_of, time_used
from games.events.models import (
    Attendance,
    EntryStatus,
    Event,
    EventEntry,
    EventTable,
    Penalty,
    Phase,
    Seat,
    Session,
    Surplus,
)
from games.events.models.events import MAX_MINUTES
from games.events.odd_tables import odd_tables
from games.events.progress import Progress, tables_of, unfinished_tables
from games.events.services.events import adopt_rules, hide_standings
from games.events.services.writing import as_official, as_organiser, commit, require_unfinished
from games.events.units import require_one_unit, units_of
from games.labels import event_label
from games.models import Game, Status, Visibility
from games.services.evenings import abandon_game, resume_game
from games.services.starting import Person, new_game, open_game
from players.access import Actor
from players.changes import record_change
from players.errors import Conflict, Refused

TABLES_NAMED = 10


@transaction.atomic
def open_session(*, actor: Actor, session: Session) -> None:
    """Give each table its game. Whoever has left or is not checked in is marked absent."""
    event = session.event
    as_organiser(actor, event, session)
    if session.is_opened:
        return
    if session.phase == Phase.DRAFT:
        raise Refused("not-published", _("Publish the seating first."))
    earlier = event.sessions.filter(number__lt=session.number, phase=Phase.PUBLISHED).first()
    if earlier is not None:
        raise Refused(
            "out-of-order", _("Open session %(number)d first.") % {"number": earlier.number}
        )
    if event.hides_in(session.number):
        hide_standings(actor=actor, event=event)
    if not event.has_started:
        _fix_rules(event)
    expected = [entry.pk for entry in Progress(event).field]
    session.seats.exclude(entry=None).exclude(entry__in=expected).update(
        attendance=Attendance.ABSENT
    )
    now = timezone.now()
    for table in tables_of(session):
        table.game = _open_table(actor, event, table, now)
        table.save()
    session.phase = Phase.PLAYING
    session.save()
    commit(actor, event, "opened", session=session.number)


def _fix_rules(event: Event) -> None:
    newest = event.ruleset_version.ruleset.newest()
    if newest is not None and newest.runtime.profile.seats == event.profile.seats:
        units = units_of(event)
        adopt_rules(event, newest)
        require_one_unit(event, units)


def _open_table(actor: Actor, event: Event, table: EventTable, now: datetime) -> Game:
    game = new_game(
        event.ruleset_version,
        club=event.club,
        overrides={"options": event.options},
        label=event_label(event.name, table.session.number, table.number),
        started_at=now,
    )
    game.is_supervised = True
    game.visibility = Visibility.WITHHELD if event.standings_hidden else Visibility.NORMAL
    return open_game(actor, game, [person_in(seat) for seat in table.seats.all()])


def follow_absences(entry: EventEntry) -> None:
    """Withdraw a player who has been absent too often, and take that back with the absence."""
    most = entry.event.absences_to_withdraw
    absences = entry.seats.filter(attendance=Attendance.ABSENT)
    if entry.withdrawn_in:
        # Later absences followed from the withdrawal, so they cannot uphold it.
        if absences.filter(session__number__lte=entry.withdrawn_in).count() < (most or 0):
            entry.status, entry.withdrawn_in = EntryStatus.ENTERED, None
    elif most and absences.count() >= most and entry.status == EntryStatus.ENTERED:
        entry.status = EntryStatus.WITHDRAWN
        entry.withdrawn_in = absences.aggregate(last=Max("session__number"))["last"]
    entry.save(update_fields=["status", "withdrawn_in"])


def person_in(seat: Seat) -> Person:
    """A substitute with no name is nobody's: what they score counts for no player of the club."""
    if seat.entry and seat.entry.player and seat.attendance != Attendance.ABSENT:
        return seat.entry.player.current
    if seat.session.event.surplus == Surplus.EMPTY_SEATS:
        return _("Empty seat (%(wind)s)") % {"wind": seat.wind_name}
    return _("Substitute (%(wind)s)") % {"wind": seat.wind_name}


@transaction.atomic
def undo_opening(*, actor: Actor, session: Session) -> None:
    event = session.event
    as_organiser(actor, event, session)
    if not session.is_opened:
        return
    games = list(_games(session).select_for_update(of=["self"]))
    later = Q(number__gt=session.number) & (
        Q(phase__in=[Phase.PLAYING, Phase.APPROVED]) | Q(stage__gt=session.stage)
    )
    is_built_on = event.sessions.filter(later).exists() or event.cuts.count() > session.stage
    is_played = any(game.entry_count or game.totals_only for game in games)
    if is_played or is_built_on or session.phase == Phase.APPROVED:
        raise Refused("has-play", _("Play has begun, so this session stays open."))
    session.tables.update(game=None, called_at=None, extra_minutes=0, deal_at_time=None)
    for game in games:
        record_change(actor=actor, club=event.club, action="game.discarded", subject=game)
    Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    Penalty.objects.filter(seat__session=session).delete()
    session.seats.update(attendance=Attendance.PRESENT)
    for entry in event.entries.filter(withdrawn_in=session.number):
        follow_absences(entry)
    session.phase, session.clock_used, session.clock_started_at = Phase.PUBLISHED, timedelta(), None
    session.save()
    commit(actor, event, "unopened", session=session.number)


@transaction.atomic
def approve(*, actor: Actor, session: Session, checked: Collection[str] | None = None) -> None:
    """Close the games to their tables. Officials can still correct them.

    `checked` has the stamps of the odd tables that the organiser was shown.
    """
    event = session.event
    as_organiser(actor, event, session)
    if session.phase == Phase.APPROVED:
        return
    _require_playing(session)
    list(_games(session).select_for_update(of=["self"]))  # No phone slips a change past the checks.
    if unfinished := unfinished_tables(session):
        numbers = ", ".join(str(table.number) for table in unfinished[:TABLES_NAMED])
        message = _(
            "These tables have no result yet: %(tables)s. Enter their totals, or end their games."
        )
        more = "…" if len(unfinished) > TABLES_NAMED else ""
        raise Refused("tables-unfinished", message % {"tables": numbers + more})
    if checked is not None and any(odd.stamp not in checked for odd in odd_tables(session)):
        message = _("A table has changed meanwhile. Look at the odd tables again, then approve.")
        raise Conflict("stale-version", message)
    for walkover in session.tables.filter(game__status=Status.PLAYING):
        close_walkover(actor, walkover)
    _games(session).update(closes_at=timezone.now(), version=F("version") + 1)
    session.tables.update(called_at=None)
    session.phase = Phase.APPROVED
    session.save()
    commit(actor, event, "approved", session=session.number)


def close_walkover(actor: Actor, table: EventTable) -> None:
    """Its game would otherwise stay among the club's open games for ever."""
    if table.game is not None:
        abandon_game(actor=actor, game=table.game)
        table.is_closed_as_walkover = True
        table.save(update_fields=["is_closed_as_walkover"])


def reopen_walkover(actor: Actor, table: EventTable) -> None:
    if table.game is not None and table.game.status == Status.ABANDONED:
        resume_game(actor=actor, game=table.game)
    table.is_closed_as_walkover = False
    table.save(update_fields=["is_closed_as_walkover"])


@transaction.atomic
def undo_approval(*, actor: Actor, session: Session) -> None:
    event = session.event
    as_organiser(actor, event, session)
    require_unfinished(event)
    if session.phase == Phase.APPROVED:
        # Games before their session, as a correction locks them, or the two could deadlock.
        list(_games(session).select_for_update(of=["self"]))
        for walkover in session.tables.filter(is_closed_as_walkover=True):
            reopen_walkover(actor, walkover)
        _games(session).update(closes_at=None, version=F("version") + 1)
        session.phase = Phase.PLAYING
        session.save()
        commit(actor, event, "unapproved", session=session.number)


@transaction.atomic
def set_clock(
    *, actor: Actor, session: Session, running: bool | None = None, minutes_left: int | None = None
) -> None:
    """Start or pause the hall's clock, or move its hands. None leaves either alone."""
    event = session.event
    as_official(actor, event, session)
    _require_playing(session)
    if not event.minutes:
        raise Refused("no-clock", _("Give the sessions a length in the settings first."))
    now = timezone.now()
    session.clock_used = time_used(session, now)
    if minutes_left is not None:
        require_minutes(minutes_left)
        session.clock_used = timedelta(minutes=event.minutes - minutes_left)
    if running is None:
        running = session.clock_started_at is not None
    session.clock_started_at = now if running else None
    session.save()
    forget_deal_at_time(session)
    commit(actor, event, "clock_set", session=session.number)


def forget_deal_at_time(session: Session) -> None:
    """At each table whose clock has been put back to before time."""
    for table in session.tables.exclude(deal_at_time=None):
        clock = clock_of(session, table.extra_minutes)
        if clock is not None and not clock.is_time:
            session.tables.filter(pk=table.pk).update(deal_at_time=None)


def require_minutes(minutes: int) -> None:
    if not 0 <= minutes <= MAX_MINUTES:
        message = _("Give from 0 to %(limit)d minutes.") % {"limit": MAX_MINUTES}
        raise Refused("bad-minutes", message, "minutes")


def _require_playing(session: Session) -> None:
    if session.phase != Phase.PLAYING:
        raise Refused("not-playing", _("This session is not being played."))


def _games(session: Session) -> QuerySet[Game]:
    return Game.objects.filter(event_table__session=session)
