"""Counts made without the package's own reports."""

from collections import Counter
from itertools import combinations


def meetings(sessions):
    return Counter(
        frozenset(pair)
        for session in sessions
        for table in session
        for pair in combinations(table, 2)
    )


def repeats(sessions):
    return sum(times - 1 for times in meetings(sessions).values())


def shared_label(sessions, labels):
    return sum(times for (a, b), times in meetings(sessions).items() if labels[a] == labels[b])


def assert_everyone_seated(sessions, players, sizes):
    for session in sessions:
        assert [len(table) for table in session] == list(sizes)
        assert sorted(player for table in session for player in table) == sorted(players)


def wind_spread(sessions, size=4):
    """The most by which one player's counts of two first seats differ."""
    taken = Counter(seat for session in sessions for table in session for seat in enumerate(table))
    counts = [[taken[wind, player] for wind in range(size)] for _, player in taken]
    return max(max(own) - min(own) for own in counts)


def as_sets(seating):
    return [set(table) for table in seating.tables]
