"""Finding duplicates, and merging them after a preview."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from players import forms, hooks
from players.access import Actor
from players.duplicates import likely_duplicates
from players.errors import refusals_shown_on
from players.models import Club, Role
from players.pages import club_page, refusals_as_messages
from players.paging import page_of
from players.services import merges


@require_safe
@club_page(Role.ORGANISER)
def duplicates(request: HttpRequest, actor: Actor, club: Club) -> HttpResponse:
    pairs = likely_duplicates(club.players.on_roster().filter(is_anonymised=False))
    context = {"club": club, "page": page_of(request, pairs)}
    return render(request, "players/manage/duplicates.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@club_page(Role.ORGANISER)
def merge(request: HttpRequest, actor: Actor, club: Club) -> HttpResponse:
    """The two players are in the query string. GET previews their merge, and POST makes it."""
    is_chosen = "kept" in request.GET or request.method == "POST"
    form = forms.MergeForm(
        request.GET if is_chosen else None, initial=request.GET.dict(), club=club
    )
    if form.is_valid():
        duplicate, kept = form.cleaned_data["duplicate"], form.cleaned_data["kept"]
        with refusals_shown_on(form):
            if request.method == "POST":
                merges.merge_players(actor=actor, duplicate=duplicate, kept=kept)
                messages.success(request, _("Merged. You can undo it below."))
                return redirect(kept)
            merges.check_merge(duplicate, kept)
            context = {
                "club": club,
                "duplicate": duplicate,
                "kept": kept,
                "sides": [(player, hooks.player_facts(player)) for player in (kept, duplicate)],
            }
            return render(request, "players/manage/merge_preview.html", context)
    return render(request, "players/manage/merge.html", {"club": club, "form": form})


@require_POST
@club_page(Role.ORGANISER)
def undo_merge(request: HttpRequest, actor: Actor, club: Club, player: str) -> HttpResponse:
    duplicate = get_object_or_404(club.players, public_id=player)
    with refusals_as_messages(request):
        merges.undo_merge(actor=actor, duplicate=duplicate)
        messages.success(request, _("The merge is undone."))
    return redirect(duplicate.current)
