from decimal import Decimal
from fractions import Fraction

from django import template
from django.utils.formats import number_format

from games.events.standings import Scoring

register = template.Library()


@register.filter
def figure(value: Fraction | int, scoring: Scoring | None = None) -> str:
    """Game points; or with the event's scoring, a result. Table points always get two decimals."""
    is_unsigned = scoring is not None and scoring.has_table_points
    fewest = 2 if is_unsigned else int(scoring is not None and scoring.unit > 1)
    places = fewest if (value * 10**fewest).denominator == 1 else 2
    rounded = Decimal(round(abs(value) * 10**places)).scaleb(-places)
    sign = "−" if value < 0 else "+" if value > 0 and not is_unsigned else ""
    return sign + number_format(rounded, places, force_grouping=True)
