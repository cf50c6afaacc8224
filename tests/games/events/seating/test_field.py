from collections import Counter

import pytest

from games.events.seating import SeatingError, choose_sitters, seat_session, table_sizes


@pytest.mark.parametrize(
    ("players", "options", "sizes"),
    [
        (11, {}, [4, 4]),
        (11, {"size": 3}, [3, 3, 3]),
        (3, {"allow_three": True}, [3]),
        (5, {"allow_three": True}, [4]),
        (6, {"allow_three": True}, [3, 3]),
        (9, {"allow_three": True}, [3, 3, 3]),
        (11, {"allow_three": True}, [4, 4, 3]),
        (12, {"allow_three": True}, [4, 4, 4]),
        (13, {"allow_three": True}, [4, 3, 3, 3]),
    ],
)
def test_tables_seat_as_many_as_they_can(players, options, sizes):
    assert table_sizes(players, **options) == sizes


@pytest.mark.parametrize(("players", "count"), [(5, 1), (7, 3), (10, 2), (11, 3)])
def test_nobody_sits_out_twice_before_all_have_once(players, count):
    sat_out = []
    for _ in range(12):
        sitters = choose_sitters(range(players), count, sat_out=sat_out, seed="s")
        assert len(set(sitters)) == count
        assert not set(sitters) & set(sat_out[-count:])
        sat_out += sitters
        turns = [Counter(sat_out)[player] for player in range(players)]
        assert max(turns) - min(turns) <= 1


def test_sitting_out_follows_those_who_are_here_now():
    assert choose_sitters("bcdez", 1, sat_out="abcde", seed="s") == ["z"]


def test_more_cannot_sit_out_than_have_come():
    with pytest.raises(SeatingError, match="Between 0 and 3 players"):
        choose_sitters("abc", 4, sat_out=[], seed="s")


@pytest.mark.parametrize(
    ("players", "sizes", "message"),
    [
        (range(10), None, "make 12, or seat 8"),
        (range(3), None, "at least 4 players"),
        ([], [], "at least 4 players"),
        (range(1004), None, "limit is 1,000 players"),
        (range(8), [4, 3], "7 seats for 8 players"),
        (range(9), [4, 5], "3 or 4 players, not 5"),
        ("abca", None, "a is listed more than once"),
    ],
)
def test_a_field_that_cannot_be_seated_is_told_why(players, sizes, message):
    with pytest.raises(SeatingError, match=message):
        seat_session(players, sizes, seed="s")
