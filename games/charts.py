"""Line and bar charts, as values that a template part draws.

    chart = line_chart(_("Balances"), _("Deal"), [0, 1, 2], {"Ann": [0, 80, 50], "Bo": […]}.items())
    {% include "games/parts/chart.html" with chart=chart %}

The page loads `css/charts.css`. Only lines and bars are SVG. Labels are plain text, so they keep
their size on a phone and grow with zoom, and each chart has its numbers in a table.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.figures import Number, shown

_COLOURS = 6
_MOST_STEPS = 5


class Line(NamedTuple):
    name: object
    colour: int
    path: str
    last: str


class LineChart(NamedTuple):
    title: object
    heading: object  # What the labels are: "Deal", "Month".
    lines: Sequence[Line]
    scale: Sequence[str]  # From the top down, evenly spaced.
    grid: str
    ends: Sequence[object]
    rows: Sequence[tuple[object, Sequence[str]]]


class Bar(NamedTuple):
    label: object
    value: Number
    text: str = ""  # Shown in place of the bare value, such as "12 (30%)".
    url: str = ""


class DrawnBar(NamedTuple):
    label: object
    text: str
    url: str
    start: str
    width: str
    is_negative: bool


class BarChart(NamedTuple):
    title: object
    bars: Sequence[DrawnBar]


def line_chart(
    title: object,
    heading: object,
    labels: Sequence[object],
    series: Iterable[tuple[object, Sequence[Number | None]]],
    *,
    decimals: int = 1,
) -> LineChart | None:
    """Each series is a name, and a value or None for each label. None if there is no value."""
    series = list(series)
    known = [float(value) for _name, values in series for value in values if value is not None]
    if not known:
        return None
    ticks = _ticks(min(known), max(known), least_step=10**-decimals)
    low, high = ticks[0], ticks[-1]

    def height(value: Number) -> str:
        return f"{100 * (high - float(value)) / (high - low):.1f}"

    def path(values: Sequence[Number | None]) -> str:
        points = [
            f"{100 * place / (len(labels) - 1) if len(labels) > 1 else 50:.1f},{height(value)}"
            for place, value in enumerate(values)
            if value is not None
        ]
        return f"M{'L'.join(points)}h0" if points else ""  # The h0 makes a lone point a dot.

    return LineChart(
        title,
        heading,
        lines=[
            Line(name, place % _COLOURS + 1, path(values), shown(values[-1], decimals))
            for place, (name, values) in enumerate(series)
        ],
        scale=[shown(tick, decimals) for tick in reversed(ticks)],
        grid="".join(f"M0,{height(tick)}H100" for tick in ticks),
        ends=[labels[0], labels[-1]] if len(labels) > 1 else labels,
        rows=[
            (label, [shown(values[place], decimals) for _name, values in series])
            for place, label in enumerate(labels)
        ],
    )


def bar_chart(title: object, bars: Iterable[Bar]) -> BarChart | None:
    """Bars that lie flat, so that long labels fit a phone. None if there are no bars."""
    bars = list(bars)
    if not bars:
        return None
    values = [float(bar.value) for bar in bars]
    low = min(0.0, *values)
    span = (max(0.0, *values) - low) or 1
    return BarChart(
        title,
        [
            DrawnBar(
                bar.label,
                bar.text or shown(bar.value),
                bar.url,
                start=f"{100 * (min(value, 0) - low) / span:.1f}%",
                width=f"{100 * abs(value) / span:.1f}%",
                is_negative=value < 0,
            )
            for bar, value in zip(bars, values, strict=True)
        ],
    )


def _ticks(low: float, high: float, *, least_step: float) -> list[float]:
    """Round numbers, evenly spaced, that reach from `low` or below to `high` or above."""
    if low == high:
        low, high = low - 1, high + 1
    rough = max((high - low) / _MOST_STEPS, least_step)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
