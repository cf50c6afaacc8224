from django import template

from games.models import Game, Participant
from rules.engine.seats import WIND_NAMES
from rules.words import translated

register = template.Library()


@register.filter
def in_order(game: Game) -> list[Participant]:
    """By place where there are places, or else as they sit. Substitutes come last."""
    return sorted(game.participants.all(), key=lambda one: (one.is_substitute, one.place or 0))


@register.filter
def wind_name(wind: int) -> str:
    return translated(WIND_NAMES[wind])
