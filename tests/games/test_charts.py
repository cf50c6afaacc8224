from fractions import Fraction

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from games.charts import Bar, bar_chart, line_chart
from rules.figures import shown


def drawn(chart):
    return render_to_string("games/parts/chart.html", {"chart": chart})


def test_lines_span_a_scale_of_round_numbers():
    chart = line_chart("Balances", "Deal", [0, 1, 2], [("Ann", [0, 1500, -500])])
    assert chart.scale == ["1,500", "1,000", "500", "0", "−500"]
    assert chart.lines[0].path == "M0.0,75.0L50.0,0.0L100.0,100.0h0"
    assert chart.rows == [(0, ["0"]), (1, ["1,500"]), (2, ["−500"])]


def test_one_value_is_a_dot_and_none_is_no_chart():
    assert line_chart("", "", ["May"], [("Ann", [7])]).lines[0].path == "M50.0,50.0h0"
    assert line_chart("", "", [], [("Ann", [])]) is None
    assert drawn(bar_chart("", [])).strip() == ""


def test_bars_grow_both_ways_from_zero():
    bars = bar_chart("", [Bar("Ann", 30), Bar("Bo", -10)]).bars
    assert [(bar.start, bar.width) for bar in bars] == [("25.0%", "75.0%"), ("0.0%", "25.0%")]


def test_only_the_numbers_that_people_read_follow_their_language():
    with translation.override("de"):
        page = drawn(line_chart("", "", [1, 2], [("<b>", [0, 1500.5])]))
    assert "1.500,5" in page
    assert "M0.0,100.0L100.0,25.0" in page
    assert "&lt;b&gt;" in page


@pytest.mark.parametrize(
    ("value", "expected"),
    [(12000, "+12,000"), (Fraction(-1, 3), "−0.3"), (-0.01, "0"), (None, "–")],
)
def test_shown(value, expected):
    assert shown(value, signed=True) == expected
