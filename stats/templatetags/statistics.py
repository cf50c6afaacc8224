from collections.abc import Callable
from fractions import Fraction
from typing import Any

from django import template
from django.utils.translation import gettext as _

from players.models import Club
from rules.figures import Number, shown
from stats.figures import fixed, percent
from stats.periods import Span
from stats.rollup import catch_up
from stats.scope import Scope
from stats.standings import Row, standings

register = template.Library()

register.filter("percent", percent)
register.filter("fixed", fixed)


@register.filter
def figure(value: Number | None) -> str:
    return shown(value)


@register.filter
def signed(value: Fraction | int | None) -> str:
    return shown(value, signed=True)


@register.inclusion_tag("stats/parts/short_standings.html")
def short_standings(club: Club, size: int = 5) -> dict[str, Any]:
    """The leaders of the present season, or of all time while that has no games."""
    catch_up(club)
    season = club.season_of(club.tonight())
    table = season and standings(Scope(club, Span(season.starts_on, season.ends_on)))
    if not (table and table.rows):
        season, table = None, standings(Scope(club))
    return {
        "club": club,
        "season": season,
        "title": season.name if season else _("All time"),
        "rows": table.rows[:size],
        "has_totals": table.has_totals,
    }


@register.filter
def cell(row: Row, column: str) -> str:
    """One of the standings' figures, as its column writes it."""
    formats: dict[str, Callable[[Any], str]] = {
        "total": signed,
        "mean_result": signed,
        "mean_place": fixed,
        "win_rate": percent,
    }
    return formats.get(column, figure)(getattr(row, column))
