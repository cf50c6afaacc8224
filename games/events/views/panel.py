"""What an event adds to its tables' pages: the clock, and the button that calls a referee."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.access import game_or_404, is_official, may_score
from games.events.clock import clock_of, last_deals
from games.events.models import Event, EventTable, Session
from games.events.progress import calls_of
from games.events.services.tables import call_referee, set_deal_at_time
from games.events.views.pages import WRITE
from games.models import Game, Status
from games.polls import Poll, poll_check
from games.services.evenings import stop_game
from games.table.panels import table_panels
from players.access import Actor, actor_of
from players.ids import derived_secret
from players.sql import Columns, fetch, fetch_each

_HAD_ENDED = {"in_play": False, "had_ended": True, "ask_again": None}

# All that the panel shows, but for the time and the deals.
_PANELS = """
    SELECT game.public_id, game.version, game.status, game.link_changes, t.extra_minutes,
        t.called_at, t.deal_at_time, s.phase, s.clock_used, s.clock_started_at,
        e.minutes, e.signal_minutes, e.at_time, e.signal_calls_time
    FROM games_game game JOIN events_eventtable t ON t.game_id = game.id
    JOIN events_session s ON s.id = t.session_id JOIN events_event e ON e.id = s.event_id
    JOIN players_club club ON club.id = e.club_id
    WHERE game.public_id IN ({keys}) AND club.deleted_at IS NULL
"""
_TABLE, _SESSION, _EVENT = Columns(EventTable, "t"), Columns(Session, "s"), Columns(Event, "e")
_TABLE_OF_GAME = f"""
    SELECT {_TABLE}, {_SESSION}, {_EVENT} FROM events_eventtable t
    JOIN events_session s ON s.id = t.session_id JOIN events_event e ON e.id = s.event_id
    WHERE t.game_id = %s
"""


@poll_check("events:panel")
def unchanged_panels(polls: Sequence[Poll]) -> Iterator[bool]:
    """Deals are news only after time is called, which is itself news."""
    panels, now = fetch_each(_PANELS, {poll.arguments["game"] for poll in polls}), _moment(0)
    for poll in polls:
        game, until = poll.arguments["game"], poll.query.get("until")
        if game not in panels or (until is not None and until <= now):
            yield False
        else:
            version, *shown = panels[game][0]
            yield poll.has_seen(_stamp(game, shown), _stamp(game, [version, *shown]))


def _stamp(game: str, shown: list[object]) -> str:
    return derived_secret("event-panel", f"{game} {shown}")


def _moment(seconds_ahead: int) -> str:
    """As text that sorts by time."""
    return f"{timezone.now() + timedelta(seconds=seconds_ahead):%Y%m%d%H%M%S}"


@table_panels.add
def on_table_page(request: HttpRequest, actor: Actor, game: Game) -> str:
    context = _context(actor, game) if game.is_supervised else None
    if context is None:
        return ""
    context["with_head"] = True
    if is_official(actor, game):
        context["calls"] = calls_of(context["event"])
    return render_to_string("events/parts/panel.html", context, request)


def _table_of(game: Game) -> EventTable | None:
    if not (rows := fetch(_TABLE_OF_GAME, game.pk)):
        return None
    table = _TABLE.take(row := iter(rows[0]))
    table.game, table.session = game, _SESSION.take(row)
    table.session.event = _EVENT.take(row)
    return table


def _context(actor: Actor, game: Game) -> dict[str, Any] | None:
    # A stamp must be no newer than what is shown: so it is read first, and takes `game` as it is.
    rows = fetch_each(_PANELS, [game.public_id])[game.public_id]
    table = _table_of(game)
    if not rows or table is None:
        return None
    is_playing = game.status == Status.PLAYING
    clock = clock_of(table.session, table.extra_minutes) if is_playing else None
    last = last_deals(table, clock)
    shown = [*([game.version] if last else []), str(game.status), *rows[0][2:]]
    poll = {"seen": _stamp(game.public_id, shown)}
    if clock is not None and clock.is_running and not clock.is_time:
        poll["until"] = _moment(clock.seconds - clock.time_at - 1)
    return {
        "game": game,
        "event": table.session.event,
        "table": table,
        "clock": clock,
        "last": last,
        "may_score": may_score(actor, game),
        "poll": urlencode(poll),
    }


@require_http_methods(WRITE)
@never_cache
def panel(request: HttpRequest, game: str) -> HttpResponse:
    """It lives under the game's address, since a table's key is presented nowhere else."""
    actor = actor_of(request)
    found = game_or_404(actor, game)
    if request.method == "POST":
        _act(actor, found, request.POST.get("action", ""))
    if (context := _context(actor, found)) is None:
        raise Http404
    if "HX-Request" not in request.headers:
        return redirect(found)
    return render(request, "events/parts/panel.html", context)


def _act(actor: Actor, game: Game, action: str) -> None:
    if (table := _table_of(game)) is None:
        raise Http404
    if action == "end":
        stop_game(actor=actor, game=game)
    elif action in _HAD_ENDED:
        set_deal_at_time(actor=actor, table=table, had_ended=_HAD_ENDED[action])
    else:
        call_referee(actor=actor, table=table, is_wanted=action != "cancel")
