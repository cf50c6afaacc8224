"""What players and spectators see: the event and its players."""

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.events.access import card_holder, find_event
from games.events.clock import clock_of
from games.events.models import Attendance, EntryStatus, EventEntry, EventTable, Phase, Seat
from games.events.names import keys_by_name
from games.events.progress import current_session
from games.events.results import plays_in
from games.events.services.entries import remove_entry
from games.events.views.pages import WRITE, Visit, event_page
from games.events.views.standings import figures_of, standings_stamp
from players.access import remember_key
from players.errors import Forbidden
from players.names import is_storable


@event_page("event")
def overview(visit: Visit) -> HttpResponse:
    event = visit.event

    def context() -> dict[str, object]:
        session, own = current_session(visit.sessions), visit.own_entry
        mine = _current_seat(visit, own, _seats_of(visit, own)) if own else None
        return {
            "session": session,
            "entered": event.entries.filter(status=EntryStatus.ENTERED).count(),
            **(mine or {"clock": session and clock_of(session)}),
        }

    return visit.live("event.html", {"seen": visit.version.without_results.stamp}, context, every=5)


def _seats_of(visit: Visit, entry: EventEntry) -> dict[int, Seat]:
    """In the sessions that are no drafts, by their numbers."""
    sessions = {one.pk: one for one in visit.sessions if one.phase != Phase.DRAFT}
    found = {}
    for seat in Seat.objects.filter(entry=entry).select_related("table__game"):
        if session := sessions.get(seat.session_id):
            seat.session, found[session.number] = session, seat
    return found


def _seats_at(visit: Visit, table: EventTable) -> list[Seat]:
    return visit.shared_rows(
        f"table {table.pk}", lambda: table.seats.select_related("entry__player__merged_into")
    )


def _current_seat(visit: Visit, entry: EventEntry, seats: dict[int, Seat]) -> dict[str, object]:
    """Where an entrant sits now, and for their own eyes the way into that table's game."""
    session, cuts = current_session(visit.sessions), visit.cuts
    seat = seats.get(session.number) if session and session.phase != Phase.APPROVED else None
    table = seat.table if seat else None
    plays = seat is not None and seat.attendance == Attendance.PRESENT
    game = table.game if table and plays and visit.own_entry == entry else None
    return {
        "entry": entry,
        "missed_cut": entry.stage < len(cuts),
        "plays_on": plays_in(entry, len(cuts), cuts),
        "seat": seat,
        "table_seats": table and _seats_at(visit, table),
        "join_path": game and game.join_path,
        "clock": session and clock_of(session, table.extra_minutes if table else 0),
    }


@event_page("players")
def players(visit: Visit) -> HttpResponse:
    listed = visit.event.entries.exclude(status=EntryStatus.STRUCK)
    page = visit.page_of(keys_by_name(listed, visit.request.GET.get("q", "")))
    entries = listed.select_related("player__merged_into").in_bulk(page)
    session = current_session(visit.sessions)
    tables = {}
    if session is not None and session.phase != Phase.APPROVED:
        tables = dict(session.seats.filter(entry__in=entries).values_list("entry", "table__number"))
    rows = [(entries[key], tables.get(key)) for key in page if key in entries]
    part = "#found" if "HX-Request" in visit.request.headers else ""
    return visit.render(f"players.html{part}", rows=rows, page=page, here=visit.url("players"))


@event_page("players", methods=WRITE)
def player(visit: Visit, entry: str) -> HttpResponse:
    own = visit.own_entry
    found = own if own and own.public_id == entry else visit.entry(entry)
    if visit.request.method == "POST":
        if own != found and not visit.is_organiser:
            raise Forbidden("organisers-only", _("Ask the organiser to take this entry out."))
        is_done = visit.act({"remove": remove_entry}, entry=found)
        return redirect(visit.event if is_done else found)

    def context() -> dict[str, object]:
        results = visit.results if visit.sees_standings else None
        scores = results.scores.get(found.pk, {}) if results else {}
        position = results.positions.get(found.public_id) if results and scores else None
        seat_in = _seats_of(visit, found)
        prefetch_related_objects(list(seat_in.values()), "penalties")
        return {
            **_current_seat(visit, found, seat_in),
            "sessions": [(n, seat_in.get(n), scores.get(n)) for n in sorted({*seat_in, *scores})],
            "row": results.players[position] if results and position is not None else None,
            **(figures_of(results) if results else {}),
        }

    return visit.live("player.html", {"seen": standings_stamp(visit)}, context, every=10)


@require_http_methods(WRITE)
def card(request: HttpRequest, event: str) -> HttpResponse:
    """Trade the key after the `#` of a player's card for a cookie, so that it reaches no log."""
    if request.method != "POST":
        return render(request, "events/card.html")
    found, key = find_event(event), request.POST.get("key", "")
    entry = card_holder((key,), found) if is_storable(key) else None
    if entry is None:
        raise Forbidden("unknown-card", _("This is no card of this event. Ask the organiser."))
    response = redirect(entry)
    remember_key(request, response, key=entry.key, path=found.get_absolute_url())
    return response
