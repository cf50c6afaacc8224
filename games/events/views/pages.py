"""What the views of an event share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Literal, TypeVar
from urllib.parse import urlencode

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.functional import cached_property  # The standard one locks all threads out.
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.events import access
from games.events.models import Cut, Event, EventEntry, Session
from games.events.progress import Calls, Progress, calls_of
from games.events.results import Results, shared_results
from games.events.sharing import shared
from games.events.versions import Version, version_of
from players.access import (
    Actor,
    actor_of,
    by_public_id,
    is_organiser,
    require_organiser,
    sees_club,
)
from players.errors import Refused
from players.pages import refusals_as_messages
from players.paging import page_of

if TYPE_CHECKING:
    from django.forms import BaseForm
    from django_stubs_ext import StrOrPromise

    EventView = Callable[Concatenate["Visit", ...], HttpResponseBase]

T = TypeVar("T")
Actions = Mapping[str, Callable[..., object]]  # Services, by the value of their button.

READ = ("GET", "HEAD")
WRITE = (*READ, "POST")

NAMES_A_PAGE = 100
MAX_ROWS = 1_000_000
_BYTES_A_ROW = 2000


def poll_element(url: str, seconds: int) -> SafeString:
    return format_html(
        '<span hidden id="poll" hx-get="{}" hx-trigger="every {}s" hx-target="#live"'
        ' hx-swap="outerHTML" data-quiet></span>',
        url,
        seconds,
    )


def marked(rows: SafeString, entry_id: str, css_class: str) -> SafeString:
    """Rows that were drawn for everyone, with a class added to one entry's."""
    start = f'id="entry-{entry_id}" class="'
    return SafeString(rows.replace(start, start + css_class))


@dataclass
class Visit:
    """One request to an event's page. Templates know it as `visit`."""

    request: HttpRequest
    actor: Actor
    event: Event
    tab: str

    @cached_property
    def is_organiser(self) -> bool:
        return is_organiser(self.actor, self.event.club)

    @cached_property
    def is_official(self) -> bool:
        return access.is_official(self.actor, self.event)

    @cached_property
    def sees_club(self) -> bool:
        return sees_club(self.actor, self.event.club)

    @cached_property
    def sees_standings(self) -> bool:
        return access.may_see_standings(self.actor, self.event)

    @cached_property
    def own_entry(self) -> EventEntry | None:
        return access.own_entry(self.actor, self.event)

    @cached_property
    def own_id(self) -> str:
        """Whose row is marked. A poll says so itself, which spares looking its sender up."""
        if self.is_poll and "own" in self.request.GET:
            return self.request.GET.get("own", "")
        return self.own_entry.public_id if self.own_entry else ""

    @cached_property
    def is_paged(self) -> bool:
        """Officials get long lists whole, to print them and to swap seats."""
        return "page" in self.request.GET or not self.is_official

    @property
    def is_poll(self) -> bool:
        return self.request.method in READ and "HX-Request" in self.request.headers

    @cached_property
    def version(self) -> Version:
        return version_of(self.event)

    @cached_property
    def sessions(self) -> list[Session]:
        """Drafts too."""
        return self.shared_rows("sessions", self.event.sessions.all)

    @cached_property
    def cuts(self) -> list[Cut]:
        return self.shared_rows("cuts", self.event.cuts.all)

    def shared_rows(self, name: str, read: Callable[[], Iterable[T]]) -> list[T]:
        """For rows that only the event's services change. The caller must not change them."""
        key, version = (name, self.version.event), self.version.without_results
        return shared(key, version, lambda: list(read()), lambda rows: _BYTES_A_ROW * len(rows))

    @cached_property
    def results(self) -> Results:
        return shared_results(self.event, self.version)

    @cached_property
    def progress(self) -> Progress:
        """For showing only, since its entries are shared."""
        return Progress(self.event, self.version)

    @cached_property
    def calls(self) -> Calls:
        return calls_of(self.event)

    @property
    def action(self) -> str:
        """The button that was pressed."""
        return self.request.POST.get("action", "")

    def url(self, route: str, *args: object) -> str:
        return reverse(f"events:{route}", args=[self.event.public_id, *args])

    def redirect(self, route: str, *args: object) -> HttpResponse:
        return redirect(self.url(route, *args))

    def session(self, number: int) -> Session:
        return get_object_or_404(access.sessions_visible_to(self.actor, self.event), number=number)

    def entry(self, public_id: str) -> EventEntry:
        return by_public_id(self.event.entries.select_related("player__merged_into"), public_id)

    def render(self, template: str, /, **context: object) -> HttpResponse:
        return render(
            self.request, f"events/{template}", {"visit": self, "event": self.event, **context}
        )

    def live(
        self,
        template: str,
        stamp: Mapping[str, object],
        context: Callable[[], Mapping[str, object]],
        *,
        every: int,
    ) -> HttpResponse:
        """A page whose part `live` polls every so many seconds, with `stamp` as its query."""
        request = self.request
        query = urlencode(stamp)
        if self.is_poll and request.META.get("QUERY_STRING") == query:
            return HttpResponse(status=204)
        shown = {"poll": poll_element(f"{request.path}?{query}", every), **context()}
        # Links to other pages keep the query, and one with a stamp would be answered with nothing.
        kept = {name: value for name, value in request.GET.items() if name in ("of", "page")}
        request.GET = QueryDict(urlencode(kept))
        return self.render(f"{template}#live" if self.is_poll else template, **shown)

    def page_of(self, rows: Sequence[Any] | QuerySet[Any], size: int | None = None) -> Page[Any]:
        return page_of(self.request, rows, (size or NAMES_A_PAGE) if self.is_paged else MAX_ROWS)

    def form_page(
        self, form: BaseForm | None, *, title: StrOrPromise, button: StrOrPromise, **context: object
    ) -> HttpResponse:
        return self.render("form.html", form=form, title=title, button=button, **context)

    def act(self, actions: Actions, **arguments: Any) -> bool:
        """Call the service that the button names. False if it refused, which the page will say."""
        with refusals_as_messages(self.request):
            if self.action not in actions:
                raise Refused("unknown-action", _("That cannot be done here. Try again."))
            actions[self.action](actor=self.actor, **arguments)
            return True
        return False


def event_page(
    tab: str = "",
    *,
    role: Literal["official", "organiser"] | None = None,
    methods: tuple[str, ...] = READ,
) -> Callable[[EventView], Callable[..., HttpResponseBase]]:
    """For a route with `<event>`: calls `view(visit, …)` if the role is held."""

    def decorate(view: EventView) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        @require_http_methods(list(methods))
        @never_cache  # A page from the browser's cache would show a clock that is behind.
        def guarded(request: HttpRequest, event: str, **kwargs: Any) -> Any:
            actor = actor_of(request)
            found = access.event_or_404(actor, event, is_shared=request.method in READ)
            if role == "organiser":
                require_organiser(actor, found.club)
            elif role == "official":
                access.require_official(actor, found)
            return view(Visit(request, actor, found, tab), **kwargs)

        return guarded

    return decorate
