"""Twelve sessions, against the usual way to seat a hall: keep the best of many shuffles."""

import random
from itertools import combinations

from benchmarks.timing import seconds
from games.events.seating import make_schedule, review

SESSIONS = 12
SHUFFLES = 100


def best_of_shuffles(players):
    lots = random.Random(0)
    met = set()

    def shuffled():
        order = lots.sample(range(players), players)
        return [sorted(order[first : first + 4]) for first in range(0, players, 4)]

    def pairs(tables):
        return (pair for table in tables for pair in combinations(table, 2))

    sessions = []
    for _ in range(SESSIONS):
        tries = (shuffled() for _ in range(SHUFFLES))
        sessions.append(min(tries, key=lambda tables: len(met.intersection(pairs(tables)))))
        met.update(pairs(sessions[-1]))
    return sessions


def scheduled(players):
    return make_schedule(range(players), SESSIONS, seed="bench").sessions


def measure(seat, players):
    """The best time of three, and the pairs that meet more than once."""
    results = []
    best = min(seconds(lambda: results.append(seat(players))) for _ in range(3))
    return best, len(review(results[0]).repeats)


def run():
    for players in (200, 1_000):
        ours, our_repeats = measure(scheduled, players)
        baseline, baseline_repeats = measure(best_of_shuffles, players)
        print(
            f"  {players:,} players, {SESSIONS} sessions: {baseline / ours:.2f}× the speed of "
            f"the best of {SHUFFLES} shuffles\n"
            f"    {ours:.3f} against {baseline:.3f} seconds, "
            f"{our_repeats} against {baseline_repeats} repeated pairs"
        )
