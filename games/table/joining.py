"""Bringing in other phones. The key stands after the # of the link, and so reaches no log."""

from secrets import compare_digest

from django import forms
from django.contrib.auth.hashers import check_password
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.access import find_game, game_or_404, holds_key, require_scorer
from games.models import Game
from players.access import Actor, actor_of, remember_key
from players.errors import Refused, refusals_shown_on
from players.names import NAME_LIMIT, clean_name
from players.pages import shared_link
from players.throttles import count_guess, forgive_guesses


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("The table's password"),
        max_length=NAME_LIMIT,
        widget=forms.PasswordInput({"autofocus": True, "autocomplete": "off"}),
    )


def unknown_game(request: HttpRequest, public_id: str, *, was_tried: bool = False) -> HttpResponse:
    """The same for a game that is private and for one that never was."""
    context = {"public_id": public_id, "was_tried": was_tried}
    return render(request, "games/table/unknown.html", context, status=404)


@require_POST
@never_cache
def join(request: HttpRequest, game: str) -> HttpResponse:
    actor, key = actor_of(request), request.POST.get("key", "")
    try:
        found = find_game(game)
    except Http404:
        return unknown_game(request, game, was_tried=True)
    if not compare_digest(key.encode(errors="replace"), found.link_key.encode()):
        return unknown_game(request, game, was_tried=True)
    if found.password_hash and not holds_key(actor, found):
        form = PasswordForm(request.POST if "password" in request.POST else None)
        if not (form.is_valid() and _has_the_password(actor, found, form)):
            context = {"public_id": game, "key": key, "form": form}
            return render(request, "games/table/password.html", context)
    response = redirect(found)
    remember_key(request, response, key=found.key, path=found.get_absolute_url())
    return response


def _has_the_password(actor: Actor, game: Game, form: PasswordForm) -> bool:
    target = f"game:{game.public_id}"
    with refusals_shown_on(form):
        count_guess(actor, target)
        password = clean_name(form.cleaned_data["password"], "password")
        if not check_password(password, game.password_hash):
            message = _("That is not the password. Ask whoever started the game.")
            raise Refused("wrong-password", message, "password")
        forgive_guesses(actor, target)
        return True
    return False


@require_safe
@never_cache
def invite(request: HttpRequest, game: str) -> HttpResponse:
    actor = actor_of(request)
    found = game_or_404(actor, game)
    require_scorer(actor, found)
    link = shared_link(request, found.join_path, label=_("The link to this game"))
    return render(request, "games/table/invite.html", {"game": found, "link": link})
