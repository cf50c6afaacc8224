"""Decides which tiles make the hand, and how they are grouped.

Places are measured along and across the hand's longest row, in that row's usual tile widths and
heights, from its middle.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import hypot, inf, log
from statistics import fmean, median
from typing import NamedTuple

APART = 0.24
"""A gap that splits two groups."""
HAND_SIZES = {12: 0.5, 13: 2.0, 14: 4.0, 15: 2.5, 16: 2.0, 17: 2.0, 18: 0.5}
"""How much a count of tiles, without flowers, speaks for a choice of groups."""


class Placed(NamedTuple):
    x: float
    y: float
    width: float = 1
    height: float = 1
    face: str = ""
    sureness: float = 1
    in_hand: float = 1


Group = list[Placed]


def without_overlaps(tiles: list[Placed]) -> list[Placed]:
    kept: list[Placed] = []
    for tile in sorted(tiles, key=lambda tile: -tile.sureness):
        if not any(_overlap(tile, other) for other in kept):
            kept.append(tile)
    return kept


def _overlap(one: Placed, other: Placed) -> bool:
    return (
        abs(one.x - other.x) < (one.width + other.width) * 0.31
        and abs(one.y - other.y) < (one.height + other.height) * 0.33
    )


def vacancies(tiles: list[Placed]) -> Iterator[Placed]:
    """The free places at the ends of each run, where the finder may have missed a tile."""
    for run in _runs(tiles):
        if len(run) > 1:
            for end, inner in [(run[0], run[1]), (run[-1], run[-2])]:
                place = end._replace(x=2 * end.x - inner.x, y=2 * end.y - inner.y)
                if not any(_overlap(place, tile) for tile in tiles):
                    yield place


def hand_of(tiles: list[Placed]) -> list[Group]:
    """The hand's groups, row by row, each row from the left."""
    runs = [run for run in map(_without_stray_backs, _runs(tiles)) if run]
    if not runs:
        return []
    main = max(runs, key=lambda run: sum(t.in_hand + 0.2 for t in run if abs(t.y) < 0.7))
    best = {_count(main): (0.0, [main])}  # The likeliest choice of runs for each count of tiles.
    for run in (run for run in runs if run is not main):
        odds = _belonging(run, main, runs)
        for count, (worth, taken) in list(best.items()):
            more = count + _count(run)
            if more not in best or worth + odds > best[more][0]:
                best[more] = (worth + odds, [*taken, run])

    def merit(count: int) -> float:
        return best[count][0] + HAND_SIZES.get(count, min(18 - count, 0) * 2)

    _worth, chosen = best[max(best, key=merit)]
    return [group for run in _in_reading_order(chosen) for group in _split(run)]


def _count(run: Group) -> int:
    return sum(tile.face != "f" for tile in run)


def _gap(left: Placed, right: Placed) -> float:
    """As a share of their size, which changes along a row seen in perspective."""
    return (right.x - left.x) * 2 / (left.width + right.width) - 1


def _runs(tiles: list[Placed]) -> list[Group]:
    """Tiles side by side, with less than a tile's room between them."""
    runs: list[Group] = []
    for tile in sorted(tiles):
        fitting = [run for run in runs if _follows(run[-1], tile)]
        if fitting:
            min(fitting, key=lambda run: abs(run[-1].y - tile.y)).append(tile)
        else:
            runs.append([tile])
    return runs


def _follows(left: Placed, right: Placed) -> bool:
    level = abs(left.y - right.y) < max(left.height, right.height) * 0.5
    alike = 0.6 < left.width / right.width < 1 / 0.6
    return level and alike and _gap(left, right) < 0.7


def _without_stray_backs(run: Group) -> Group:
    """Keeps the backs of a concealed kong, and a sure one among faces, which may be a blank."""
    sides = "".join("b" if tile.face == "back" else "-" for tile in run)
    kongs = {
        start + step
        for start in range(len(run))
        if sides[start : start + 4] in ("b--b", "-bb-")
        for step in range(4)
    }
    mostly_faces = sides.count("b") * 3 <= len(run)
    return [
        tile
        for place, tile in enumerate(run)
        if tile.face != "back" or place in kongs or (mostly_faces and tile.sureness > 0.85)
    ]


def _belonging(run: Group, main: Group, runs: list[Group]) -> float:
    """The log odds that a run belongs to the same hand as the main one."""
    closest = min(main, key=lambda tile: _distance(tile, run))
    strangers = [tile for each in runs if each not in (run, main) for tile in each]
    remoteness = 0.6 * max(min(_distance(tile, run) for tile in [closest, *strangers]) - 3, 0)
    odds, level = _likeness(run, closest), abs(fmean(tile.y for tile in run) - closest.y)
    if level < 0.7:
        return odds + 1 - remoteness
    # With no more carved tiles in view than a hand has, they are an untidy hand and not discards.
    carved = sum(tile.face not in ("5z", "back", "f") for each in runs for tile in each)
    as_untidy = -0.6 - remoteness if carved <= 14 else -inf
    as_set = _tidiness(run, strangers) - 0.3 * max(_distance(closest, run) - 4, 0)
    return odds - 1.2 * max(level - 2.1, -0.8) + max(as_untidy, as_set)


def _likeness(run: Group, closest: Placed) -> float:
    """Log odds from how its tiles look, and from their size beside the main run's."""
    looks = 0.85 if _are_flowers(run) else min(max(fmean(t.in_hand for t in run), 0.03), 0.85)
    odds = log(looks / (1 - looks)) + 4 * (fmean(tile.sureness for tile in run) - 1)
    larger = log(median(tile.width for tile in run) / closest.width)
    return odds - 10 * max(-larger - 0.2, larger - 0.45, 0)


def _tidiness(run: Group, strangers: Group) -> float:
    """A hand has tidy sets with room around them. Discards crowd and lie askew."""
    crowd = [tile for tile in strangers if _distance(tile, run) < 1.7]
    askew = sum(min(abs(tile.y - other.y) for other in run) > 0.35 for tile in crowd)
    return 1.2 * (4 if _are_flowers(run) else min(len(run), 4)) - 4.3 - 0.8 * min(askew, 4)


def _are_flowers(run: Group) -> bool:
    """Nobody discards one, and one that is missed leaves the count right and the score wrong."""
    return all(tile.face == "f" for tile in run)


def _distance(tile: Placed, run: Group) -> float:
    return min(hypot(tile.x - other.x, tile.y - other.y) for other in run)


def _in_reading_order(runs: list[Group]) -> list[Group]:
    rows: list[list[Group]] = []
    for run in sorted(runs, key=lambda run: run[0].y + run[-1].y):
        if rows and fmean(t.y for t in run) - fmean(t.y for t in rows[-1][-1]) < 0.7:
            rows[-1].append(run)
        else:
            rows.append([run])
    return [run for row in rows for run in sorted(row)]


def _split(run: Group) -> list[Group]:
    gaps = [_gap(left, right) for left, right in pairwise(run)]
    usual = min(median(gaps), 0.15) if len(gaps) > 2 else 0.05
    groups = [[run[0]]]
    for tile, gap in zip(run[1:], gaps, strict=True):
        if gap > usual + APART:
            groups.append([])
        groups[-1].append(tile)
    return groups
