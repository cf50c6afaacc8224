"""Lays out a hand, discards and walls on a table. The unit is a tile's width; y leads away."""

from dataclasses import dataclass
from random import Random

import numpy as np

from rules.photos.vision import FACES

NAMES = [*FACES[:-1], "0m", "0p", "0s"]
QUARTER = np.pi / 2


@dataclass
class Piece:
    name: str
    x: float
    y: float
    turn: float = 0
    """About the vertical."""
    spin: float = 0
    """Of the face, on a tile that stands."""
    standing: bool = False
    level: int = 0
    in_hand: bool = False


def lay_out(random: Random, height: float, *, standing: bool) -> list[Piece]:
    """The hand lies around the origin. `height` is that of a face."""
    groups = _groups(random)
    rows = [groups]
    if random.random() < 0.3:
        split = random.randint(1, len(groups) - 1)
        rows = [groups[:split], groups[split:]]
    hand = _row(random, rows[0], 0, height, standing=standing)
    far = 0.0
    if len(rows) == 2:
        far = height * (random.choice([1.02, random.uniform(1.1, 2.2)]) + standing)
        hand += _row(random, rows[1], far, height, standing=False)
    others: list[Piece] = []
    far += height * (random.uniform(1.7, 4) + standing)
    for add, chance in random.sample([(_wall, 0.45), (_heap, 0.45), (_pond, 0.3)], 3):
        if random.random() < chance:
            others += add(random, far, height)
            far = max(piece.y for piece in others) + height * random.uniform(1.2, 2.5)
    return hand + others


def _groups(random: Random) -> list[list[str]]:
    groups, suits = [], random.choice(["mps"] * 3 + ["p", "s", "m"])
    for _ in range(4):
        kind, name = random.random(), random.choice([*NAMES, "5z", "1s", "6z", "7z"])
        if kind < 0.35:
            rank, suit = random.randint(1, 7), random.choice(suits)
            groups.append([f"{rank + step}{suit}" for step in range(3)])
        elif kind < 0.55:
            groups.append([name] * random.choice([3, 3, 4]))
        elif kind < 0.61:
            groups.append(
                random.choice([["back", name, name, "back"], [name, "back", "back", name]])
            )
        else:
            groups.append(
                random.choices([*NAMES, "f", "1s", "1z", "2z", "3z", "4z", "6z", "7z"], k=3)
            )
    groups += [[random.choice(NAMES)], [random.choice(NAMES)]]
    random.shuffle(groups)
    return groups


def _row(
    random: Random, groups: list[list[str]], y: float, height: float, *, standing: bool
) -> list[Piece]:
    pieces, x = [], 0.0
    untidy, inverted = (
        random.choice([0.004, 0.015, 0.04] * 2 + [0.09]),
        random.choice([0, 0.1, 0.4]),
    )
    apart_from = random.randint(1, 9)
    for number, group in enumerate(groups):
        apart, line = number >= apart_from, y
        if apart:
            x += random.uniform(0.2, 1.2)
            line += random.gauss(0, 0.2)
        stands = standing and not apart and "back" not in group
        claimed = random.randrange(len(group) * (2 if apart else 12))
        for place, name in enumerate(group):
            sideways = place == claimed and not stands
            width = (height if sideways else 1) + abs(random.gauss(0, untidy * 1.5))
            spin = QUARTER * (sideways + 2 * (random.random() < inverted))
            near = line + random.gauss(0, untidy * 1.5) - sideways * (height - 1) / 2
            turn = random.gauss(0, untidy)
            pieces.append(Piece(name, x + width / 2, near, turn, spin, stands, in_hand=True))
            x += width
    shift = x / 2 + (random.uniform(-2, 2) if y else 0)
    for piece in pieces:
        piece.x -= shift
    return pieces


def _wall(random: Random, y: float, height: float) -> list[Piece]:
    turn, count = random.gauss(0, 0.15), random.randint(4, 15)
    x, y = random.uniform(-9, 1), y + max(0, -np.sin(turn) * count)
    if random.random() < 0.2:  # Another player's tiles, from behind.
        return [
            Piece("5z", x + n * np.cos(turn), y + n * np.sin(turn), turn + np.pi, standing=True)
            for n in range(count)
        ]
    return [
        Piece("back", x + n * np.cos(turn), y + n * np.sin(turn), turn, level=level)
        for n in range(count)
        for level in range(2)
    ]


def _heap(random: Random, y: float, height: float) -> list[Piece]:
    pieces: list[Piece] = []
    width = random.uniform(2.5, 7)
    for _ in range(random.randint(4, 60)):
        piece = Piece(random.choice(NAMES), random.uniform(-width, width), y + random.uniform(0, 6))
        piece.turn = random.uniform(0, 2 * np.pi)
        if all(np.hypot(piece.x - other.x, piece.y - other.y) > height for other in pieces):
            pieces.append(piece)
    return pieces


def _pond(random: Random, y: float, height: float) -> list[Piece]:
    x, count = random.uniform(-5, 0), random.randint(7, 18)
    return [
        Piece(random.choice(NAMES), x + n % 6 * 1.03, y + (2 - n // 6) * height * 1.02)
        for n in range(count)
    ]
