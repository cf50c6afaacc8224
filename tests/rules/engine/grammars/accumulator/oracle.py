"""MCR under the MIL preset, beside PyMahjongGB.

To compare any number of hands: python -m tests.rules.engine.grammars.accumulator.oracle 100000
"""

import sys
from collections import Counter
from itertools import islice
from random import Random

from MahjongGB import MahjongFanCalculator

from rules import engine
from rules.engine.profiles.shipped import shipped_document
from rules.engine.seats import WIND_IDS
from tests.rules.engine.grammars.accumulator.hands import random_wins

MIL = next(p.options for p in shipped_document("mcr").presets if p.name == "MIL / China")

_NAMES = [
    *(f"{suit}{rank}" for suit in "WBT" for rank in range(1, 10)),
    *("F1", "F2", "F3", "F4", "J3", "J2", "J1"),
]
_PACKS = {"chow": "CHI", "pung": "PENG", "kong": "GANG"}


def their_arguments(request):
    hand = engine.parse_hand(request["hand"], request["winning_tile"])
    evidence = request["evidence"]
    return (
        tuple((_PACKS[m.group.form], _NAMES[m.tiles[1]], int(m.exposed)) for m in hand.melds),
        tuple(_NAMES[tile] for tile in hand.before_winning()),
        _NAMES[hand.winning_tile],
        len(hand.flowers),
        evidence["win_by"] == "self_draw",
        evidence["last_of_kind"],
        "replacement_tile" in evidence or "robbed_kong" in evidence,
        evidence["last_tile"],
        WIND_IDS.index(evidence["seat_wind"]),
        WIND_IDS.index(evidence["round_wind"]),
    )


def their_value(request):
    return sum(points for points, _name in MahjongFanCalculator(*their_arguments(request)))


def mil_requests(count, seed):
    random = Random(seed)
    for request in islice(random_wins(random), count):
        flowers = random.choice(("", "", "", " 3f", " 158f"))
        yield {**request, "profile": "mcr", "options": MIL, "hand": request["hand"] + flowers}


def compare(count, seed):
    """The hands on which the totals differ, and how often each fan was scored."""
    differences, reached = [], Counter()
    for request in mil_requests(count, seed):
        ours, theirs = engine.score(request).score, their_value(request)
        reached.update(line.rule for line in ours.lines)
        if ours.value != theirs:
            facts = (request["hand"], request["winning_tile"], request["evidence"])
            differences.append(f"{facts}: {ours.value} here, {theirs} there")
    return differences, reached


if __name__ == "__main__":
    count = int(sys.argv[1])
    differences, reached = compare(count, seed=int(sys.argv[2]) if sys.argv[2:] else 1)
    print(*differences[:20], sep="\n")
    print(f"{len(differences)} of {count:,} hands differ. They reached {len(reached)} fan.")
    print("Rarest:", reached.most_common()[-3:])
    sys.exit(bool(differences))
