"""The frame of a game's pages."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.defaultfilters import floatformat
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext as _

from games.access import may_score
from games.models import Game
from players.access import actor_of, is_member

register = template.Library()


@register.inclusion_tag("games/table/frame.html")
def game_frame(request: HttpRequest, game: Game, current: str = "") -> dict[str, Any]:
    """`current` is the route whose tab is lit, if the page is not itself a tab."""
    actor = actor_of(request)
    routes = {"games:table": _("Table"), "games:sheet": _("Score sheet")}
    if may_score(actor, game):
        routes |= {"games:invite": _("Invite"), "games:manage": _("Manage")}
    current = current or (request.resolver_match.view_name if request.resolver_match else "")
    tabs = []
    for route, label in routes.items():
        try:
            tabs.append((label, reverse(route, args=[game.public_id]), route == current))
        except NoReverseMatch:
            continue
    sees_club = game.club is not None and (game.club.is_public or is_member(actor, game.club))
    has_rules_page = game.ruleset_version.ruleset.club_id is None or sees_club
    return {"game": game, "tabs": tabs, "sees_club": sees_club, "has_rules_page": has_rules_page}


@register.filter
def points(number: int | Fraction) -> str:
    """With a true minus sign, and a fraction to three places at most."""
    size = abs(round(Fraction(number), 3))
    digits = floatformat(Decimal(size.numerator) / size.denominator, "3g")
    return f"{'−' if number < 0 else ''}{digits.rstrip('0').rstrip('.,')}"


@register.filter
def signed(number: int | Fraction) -> str:
    return f"{'+' if number > 0 else ''}{points(number)}"
