"""A session's tables as cards. Each is drawn once for all who see it alike, until it changes."""

from collections.abc import Collection
from enum import Enum
from urllib.parse import urlencode

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.events.models import Session
from games.events.progress import tables_of
from games.events.scores import scoring_of, shared_table_scores
from games.events.sharing import shared_parts
from games.events.versions import TableVersions, polled_tables, table_versions
from games.events.views.pages import Visit, marked, poll_element

POLL_SECONDS = 4


class Reader(Enum):
    PLAYER = "events/parts/table_card.html", False
    OFFICIAL = "events/parts/table_card.html", True
    HALL = "events/parts/hall_table.html", False

    def __init__(self, template: str, is_official: bool) -> None:
        self.template, self.is_official = template, is_official


def versions_at(visit: Visit, session: Session, numbers: range) -> TableVersions:
    versions = table_versions(visit.event.public_id, session.number, numbers)
    if versions is None:
        raise Http404
    return versions._replace(seating=versions.seating._replace(revision=visit.event.revision))


def cards_of(
    visit: Visit, versions: TableVersions, reader: Reader, numbers: Collection[int]
) -> dict[int, SafeString]:
    """What stands inside each table's card, by its number."""
    event = visit.event
    calls = visit.calls.tables if reader.is_official else []
    called = {table.number for table in calls if table.session.number == versions.session}
    shows_scores = reader.is_official or (reader is Reader.PLAYER and not event.standings_hidden)

    def draw(missing: list[int]) -> dict[int, SafeString]:
        session = get_object_or_404(event.sessions, number=versions.session)
        tables = list(tables_of(session, missing))
        settled = [table.number for table in tables if shows_scores and table.is_settled]
        scores = shared_table_scores(session, settled).scores if settled else {}
        context = {"session": session, "is_official": reader.is_official}
        context["scoring"] = scoring_of(event)
        drawn = {}
        for table in tables:
            seats = [(seat, scores.get(seat.entry_id or 0)) for seat in table.seats.all()]
            own = {"table": table, "seats": seats, "is_calling": table.number in called}
            drawn[table.number] = render_to_string(reader.template, context | own)
        return drawn

    key = "cards", versions.seating.event, versions.session, reader, shows_scores, get_language()
    wanted = {n: (versions.seating, versions.games[n], n in called) for n in numbers}
    return shared_parts(key, wanted, draw)


def all_cards(visit: Visit, versions: TableVersions, reader: Reader) -> SafeString:
    cards = cards_of(visit, versions, reader, versions.games)
    return format_html_join("", '<div class="card" id="table-{}">{}</div>', cards.items())


def changed_cards(visit: Visit, session: int) -> HttpResponse | None:
    """The answer to a player's poll, if nothing has changed but some tables' games."""
    query = visit.request.GET.dict()
    numbers = polled_tables(query, session) if visit.is_poll else None
    versions = table_versions(visit.event.public_id, session, numbers) if numbers else None
    if versions is None or versions.seating.revision != visit.event.revision:
        return None
    if (changed := versions.changed_since(query)) is None:
        return None
    cards = cards_of(visit, versions, Reader.PLAYER, changed)
    news = format_html_join("", '<div hx-swap-oob="innerHTML:#table-{}">{}</div>', cards.items())
    poll = poll_element(f"{visit.request.path}?{urlencode(query | versions.poll)}", POLL_SECONDS)
    return HttpResponse(
        format_html("{}{}", poll, marked(news, visit.own_id, "total")),
        headers={"HX-Retarget": "#poll"},
    )
