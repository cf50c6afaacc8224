"""A club's events."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.events.forms.events import NewEventForm
from games.events.services.events import create_event
from players.access import Actor, is_organiser
from players.errors import refusals_shown_on
from players.models import Club, Role
from players.pages import club_page, posted
from players.paging import page_of
from rules.lookup import versions_for


@require_safe
@club_page()
def event_list(request: HttpRequest, actor: Actor, club: Club) -> HttpResponse:
    page = page_of(request, club.events.select_related("ruleset_version__ruleset"))
    context = {"club": club, "page": page, "is_organiser": is_organiser(actor, club)}
    return render(request, "events/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@club_page(Role.ORGANISER)
def new_event(request: HttpRequest, actor: Actor, club: Club) -> HttpResponse:
    initial = {"starts_on": club.tonight()}
    form = NewEventForm(posted(request), versions_for(actor, club), initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            event = create_event(actor=actor, club=club, **form.cleaned_data)
            return redirect("events:desk", event.public_id)
    return render(request, "events/new.html", {"club": club, "form": form})
