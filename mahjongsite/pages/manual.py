"""The manual, served from the Markdown under docs/ so that it can be read with no internet."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import ResolverMatch, reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

CONTENTS = {
    _("For players"): {
        "table.md": _("Scoring at the table"),
        "games.md": _("Starting, correcting and settling a game"),
        "calculator.md": _("The calculator and the rule reference"),
        "photos.md": _("Photographing a hand"),
        "statistics.md": _("Standings, ratings and records"),
    },
    _("For organisers"): {
        "clubs.md": _("Running a club"),
        "nights.md": _("Club nights"),
        "seasons.md": _("Seasons and the hall of fame"),
        "house-rules.md": _("House rules"),
        "cards.md": _("Typing in your card"),
        "events.md": _("Tournaments and leagues"),
        "importing.md": _("Importing games"),
        "moving.md": _("Moving a club"),
        "limits.md": _("Limits"),
    },
    _("For whoever hosts the site"): {
        "hosting.md": _("Hosting, backups and upgrades"),
        "curating.md": _("Curating the site’s rulesets"),
    },
}

# The longest match wins.
PAGE_FOR_MODULE = {
    "games.events": "events.md",
    "games.history": "clubs.md#history",
    "games.imports": "importing.md",
    "games.nights": "nights.md",
    "games.nights.views.calendars": "nights.md#the-calendar",
    "games.nights.views.seats": "nights.md#seats-by-hand",
    "games.nights.views.tonight": "nights.md#on-the-night",
    "games.nights.views.webhook": "nights.md#discord-or-slack",
    "games.pages": "games.md",
    "games.table": "table.md",
    "games.what_if": "house-rules.md",
    "mahjongsite.moving": "moving.md",
    "mahjongsite.pages.hosting": "hosting.md",
    "players": "clubs.md",
    "players.views.about": "clubs.md#newcomers",
    "players.views.account": "clubs.md#a-members-own-account",
    "players.views.members": "clubs.md#members",
    "players.views.merges": "clubs.md#players",
    "players.views.roster": "clubs.md#players",
    "players.views.sessions": "clubs.md#passwords",
    "rules": "calculator.md",
    "rules.cards": "cards.md",
    "rules.editor": "house-rules.md",
    "stats": "statistics.md",
    "stats.nights": "nights.md#after-the-night",
    "stats.seasons": "seasons.md",
}
PAGE_FOR_ROUTE = {
    "api-docs": "api.md",
    "club_home": "clubs.md",
    "first_run": "clubs.md#the-first-run",
    "players:add_players": "clubs.md#pasting-a-list",
    "players:delete_club": "clubs.md#deleting",
    "players:join": "clubs.md#members",
    "usual_rules": "clubs.md#the-first-run",
}

_MARKDOWN = MarkdownIt("js-default").use(anchors_plugin, max_level=4)  # It escapes raw HTML.


@dataclass(frozen=True, slots=True)
class ManualPage:
    title: str
    html: SafeString


def help_url(route: ResolverMatch | None) -> str:
    """The page of the manual that fits a page of the site, or else the contents."""
    if route is None:
        return reverse("manual")
    modules = [
        name for name in PAGE_FOR_MODULE if f"{route.func.__module__}.".startswith(f"{name}.")
    ]
    by_module = PAGE_FOR_MODULE[max(modules, key=len)] if modules else ""
    return reverse("manual") + PAGE_FOR_ROUTE.get(route.view_name, by_module)


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "site/manual.html", {"contents": CONTENTS})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponseBase:
    """Each page keeps its file's name, so that the links between them work as they are written."""
    if (file := _files().get(name)) is None:
        raise Http404
    if file.suffix != ".md":
        return FileResponse(file.open("rb"))
    return render(request, "site/manual.html", {"page": _rendered(file)})


@cache
def _files() -> dict[str, Path]:
    folder = settings.ASSETS_DIR / "docs"
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*.*")}


@cache
def _rendered(file: Path) -> ManualPage:
    text = file.read_text(encoding="utf-8")
    html = _MARKDOWN.render(text)
    for plain, styled in {
        "<table>": '<div class="table-scroll" tabindex="0"><table>',
        "</table>": "</table></div>",
        "<pre>": '<pre tabindex="0">',
        ' style="text-align:right"': ' class="number"',  # The site allows no inline style.
    }.items():
        html = html.replace(plain, styled)
    return ManualPage(text.partition("\n")[0].lstrip("# "), mark_safe(html))
