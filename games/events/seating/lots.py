"""Lots that anyone can repeat from the seed, with nothing but SHA-256.

The `random` module promises no stable shuffle across Python versions, so it is not used.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def new_seed() -> str:
    """Twelve digits in groups, easy to read out to a hall."""
    return "-".join(f"{secrets.randbelow(10_000):04}" for _ in range(3))


class Lots:
    """A stream of tickets: the n-th is the SHA-256 of `seed:purpose:n`, counting from 1."""

    def __init__(self, seed: str, purpose: str) -> None:
        self._prefix = f"{seed}:{purpose}:".encode(errors="backslashreplace")
        self._drawn = 0

    def ticket(self) -> int:
        self._drawn += 1
        return int.from_bytes(hashlib.sha256(b"%b%d" % (self._prefix, self._drawn)).digest())

    def below(self, limit: int) -> int:
        return self.ticket() % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Each item takes the next ticket, and the lowest ticket comes first."""
        return sorted(items, key=lambda _: self.ticket())


def draw_lots(entrants: Iterable[T], *, seed: str, purpose: str = "start") -> list[T]:
    """The entrants in drawn order. Draws for different purposes are independent."""
    return Lots(seed, purpose).shuffled(entrants)
