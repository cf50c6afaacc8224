from itertools import combinations

import pytest

from games.events.seating import (
    SeatingError,
    draw_lots,
    make_schedule,
    seat_interval,
    seat_random,
    seat_swiss,
    swiss,
)
from tests.games.events.seating.checks import (
    as_sets,
    assert_everyone_seated,
    meetings,
    repeats,
    shared_label,
)


def have_met(*pairs):
    """A history in which only these pairs met, with people who have since left."""
    return [[(*pair, f"x{n}", f"y{n}")] for n, pair in enumerate(pairs)]


@pytest.mark.parametrize(
    ("sizes", "step", "tables"),
    [
        ([4] * 5, 2, "aceg bdfh ikmo jlnp qrst"),
        ([4] * 5, 3, "adgj behk cfil mnop qrst"),
        ([4] * 2, 1, "abcd efgh"),
        ([4] * 2, 10**9, "abcd efgh"),
        ([3] * 3, 2, "ace bdf ghi"),
        ([4, 3], 2, "aceg bdf"),
    ],
)
def test_interval_tables(sizes, step, tables):
    standings = "abcdefghijklmnopqrst"[: sum(sizes)]
    seating = seat_interval(standings, sizes, step=step, seed="s")
    assert as_sets(seating) == [set(table) for table in tables.split()]


def test_interval_reports_repeats_without_avoiding_them_and_changes_the_winds():
    seating = seat_interval("abcdefgh", step=1, seed="s", history=[["abcd", "efgh"]])
    assert as_sets(seating) == [set("abcd"), set("efgh")]
    assert len(seating.repeats) == 12
    assert all(now != before for now, before in zip(seating.tables[0], "abcd", strict=True))


@pytest.mark.parametrize(
    ("history", "tables"),
    [
        pytest.param([], "abcd efgh", id="in order when nobody has met"),
        pytest.param(have_met("ab"), "acde bfgh", id="skips whom the leader has met"),
        pytest.param(have_met("bc"), "abde cfgh", id="skips whom anyone there has met"),
        pytest.param(have_met("gh"), "abcg defh", id="backtracks for the last table"),
    ],
)
def test_swiss_tables(history, tables):
    seating = seat_swiss("abcdefgh", seed="s", history=history)
    assert as_sets(seating) == [set(table) for table in tables.split()]


@pytest.mark.parametrize("seed", "12345")
def test_swiss_allows_only_the_repeats_that_it_must(seed):
    history = [[(order := draw_lots(range(8), seed=seed + n))[:4], order[4:]] for n in "abc"]
    met = meetings(history)

    def cost(tables):
        return sum(met[pair] for pair in meetings([tables]))

    fewest = min(cost([top, set(range(8)) - set(top)]) for top in combinations(range(8), 4))
    assert cost(seat_swiss(range(8), seed="s", history=history).tables) == fewest


def test_swiss_seats_a_whole_event_without_repeats_or_team_mates():
    teams, history = {player: player // 4 for player in range(48)}, []
    for session in range(7):
        standings = draw_lots(range(48), seed=str(session))
        history += seat_swiss(standings, seed="s", history=history, teams=teams).sessions
        assert standings[0] in history[-1][0]
    assert_everyone_seated(history, range(48), [4] * 12)
    assert (repeats(history), shared_label(history, teams)) == (0, 0)


def test_swiss_mends_the_lowest_tables_when_backtracking_runs_too_long(monkeypatch):
    monkeypatch.setattr(swiss, "EFFORT", 0)
    seating = seat_swiss(range(40), seed="s", history=[[(36, 37, 38, 39)]])
    assert seating.repeats == ()
    assert as_sets(seating)[:5] == [set(range(top, top + 4)) for top in range(0, 20, 4)]


def test_swiss_seats_the_largest_field_at_tables_of_three():
    assert_everyone_seated(
        seat_swiss(range(999), [3] * 333, seed="s").sessions, range(999), [3] * 333
    )


def test_random_seating_avoids_repeats_and_follows_its_seed():
    history = make_schedule(range(32), 3, seed="s").sessions
    one, same, other = (seat_random(range(32), seed=seed, history=history) for seed in "aab")
    assert one == same != other
    assert repeats([*history, one.tables]) == 0


def test_random_seating_would_rather_repeat_old_pairs_than_the_last_session():
    history = [["abef", "cdgh"], ["abgh", "cdef"]] * 2 + [["aceg", "bdfh"]]
    seating = seat_random("abcdefgh", seed="s", history=history)
    assert len(meetings(seating.sessions) & meetings(history[-1:])) == 4


def test_bands_are_shuffled_alone():
    tables = as_sets(seat_random(range(20), bands=2, seed="s"))
    assert set().union(*tables[:3]) == set(range(12))
    assert set().union(*tables[3:]) == set(range(12, 20))


def test_a_bad_step_or_number_of_bands_is_refused():
    with pytest.raises(SeatingError, match="step must be 1 or more"):
        seat_interval(range(8), step=0, seed="s")
    with pytest.raises(SeatingError, match="from 1 to 2 bands"):
        seat_random(range(8), bands=3, seed="s")
