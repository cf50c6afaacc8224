from fractions import Fraction

from django import template

from games.events.standings import Scoring
from rules.figures import shown_to

register = template.Library()


@register.filter
def figure(value: Fraction | int, scoring: Scoring | None = None) -> str:
    """Game points; or with the event's scoring, a result. Table points always get two decimals."""
    is_unsigned = scoring is not None and scoring.has_table_points
    fewest = 2 if is_unsigned else int(scoring is not None and scoring.unit > 1)
    places = fewest if (value * 10**fewest).denominator == 1 else 2
    return shown_to(value, places, signed=not is_unsigned)
