from fractions import Fraction

import pytest

from tests.stats.support import past_game, store

pytestmark = pytest.mark.both_databases

TOTALS = [45000, 35000, 25000, 15000]


def overview_of(client, player, **query):
    path = f"/c/sparrows/players/{player.public_id}/statistics/"
    return client.get(path, query).context["overview"]


def compared(overview):
    return {own.figure.id: (own.value, club.value) for own, club in overview.comparisons}


@pytest.mark.usefixtures("small_club")
@pytest.mark.parametrize("days", [{}, {"since": "2025-02-20", "until": "2025-04-10"}])
def test_ann_beside_the_clubs_average(reader, roster, days):
    ann = overview_of(reader, roster[0], ruleset="riichi-ema", **days)
    assert (ann.row.rank, ann.ranked) == (1, 4)
    assert [game.place for game in ann.form] == [3, 1, 1]
    assert (ann.trend.change, ann.trend.games) == (ann.trend.rating.rating - 1500, 3)
    # Four players had six deals each, of which five were won, and four on a discard.
    assert compared(ann) == {
        "mean_place": (Fraction(5, 3), Fraction(5, 2)),
        "win_rate": (Fraction(2, 6), Fraction(5, 24)),
        "deal_in_rate": (0, Fraction(4, 24)),
        "mean_win": (2200, Fraction(17_000 + 2800 + 1600 + 16_000, 5)),
    }


def test_form_and_trend_are_of_the_last_ten_games(reader, roster):
    store(*(past_game(roster[::-1], f"2025-03-0{day}", totals=TOTALS) for day in (1, 2)))
    before = overview_of(reader, roster[0]).trend.rating.rating
    store(*(past_game(roster, f"2025-03-1{day}", totals=TOTALS) for day in range(10)))
    ann = overview_of(reader, roster[0])
    assert [game.place for game in ann.form] == [1] * 10
    assert (ann.trend.change, ann.trend.games) == (ann.trend.rating.rating - before, 10)
    assert compared(ann) == {"mean_place": (1.5, 2.5), "wins": (10, 3), "games": (12, 12)}
