from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from players.access import Actor, actor_of, clubs_of, role_in
from players.models import Club, Role, User
from players.navigation import Link, club_tabs, manage_links

register = template.Library()


@register.inclusion_tag("players/parts/club_tabs.html")
def club_navigation(request: HttpRequest, club: Club, under: str = "") -> dict[str, Any]:
    """`under` is an address whose tab to light, for a page that lies under none."""
    role = role_in(actor_of(request), club)
    tabs = club_tabs.links(role, club.slug)
    home = Link(_("Home"), club.get_absolute_url())
    # Each page lights the tab whose address is the longest start of its own.
    tab_of = {tab.url: tab.url for tab in tabs}
    if role is Role.ORGANISER:
        manage = reverse("players:manage", args=[club.slug])
        tab_of = {link.url: manage for link in manage_links.links(role, club.slug)} | tab_of
    path = under or request.path
    start = max(filter(path.startswith, tab_of), key=len, default=None)
    current = tab_of[start] if start else path
    return {"club": club, "tabs": [home, *tabs], "current": current}


@register.simple_tag
def own_club(user: object) -> Club | None:
    """The club of an account that belongs to just one."""
    clubs = list(clubs_of(Actor(user))[:2]) if isinstance(user, User) else []
    return clubs[0] if len(clubs) == 1 else None


@register.filter
def is_under(path: str | None, section: str) -> bool:
    return path is not None and path.startswith(section)
