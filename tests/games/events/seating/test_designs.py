import pytest

from games.events.seating.base_tables import SEARCHED_SHIFTS
from games.events.seating.designs import design
from games.events.seating.find_shifts import TABLE_COUNTS, find_shifts, written
from tests.games.events.seating.checks import assert_everyone_seated, repeats


@pytest.mark.parametrize("size", [3, 4])
def test_no_design_repeats_a_pair_however_long_it_runs(size):
    for tables in [*range(1, 55), 64, 81]:
        sessions = design(tables * size, size, 1000)
        assert sessions
        assert_everyone_seated(sessions, range(tables * size), [size] * tables)
        assert repeats(sessions) == 0, tables


def test_every_field_from_68_has_twelve_sessions_and_one_to_spare_for_teams():
    for players in [*range(68, 260, 4), 996, 1000]:
        assert len(design(players, 4, 13)) == 13, players


def test_the_kept_shifts_are_those_that_the_program_finds():
    assert {count: written(find_shifts(count)) for count in TABLE_COUNTS} == SEARCHED_SHIFTS


def test_the_program_says_when_no_shifts_exist():
    with pytest.raises(ValueError, match="No shifts give 2 sessions at 3 tables"):
        find_shifts(3, sessions=2)
