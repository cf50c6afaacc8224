"""A few tiles with all that scoring asks about them, so that a hand is a quick sum of parts."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from .records import Record
from .tiles import CODES, RED_FIVES, Face, Kinds, kinds_of

Census = int  # How many there are of each face, in 16 bits each. Two censuses simply add.

_ONE = [1 << 16 * face for face in range(len(CODES))]
_TOP_BITS = sum(_ONE) << 15
RED_FIVE_BITS = sum(0xFFFF * _ONE[red] for red in RED_FIVES)


class Handful(Record, frozen=True):
    faces: tuple[Face, ...]
    kinds: Kinds
    census: Census


@lru_cache(maxsize=4096)
def handful(faces: tuple[Face, ...]) -> Handful:
    return Handful(faces, kinds_of(faces), census_of(faces))


def census_of(faces: Iterable[Face]) -> Census:
    return sum([_ONE[face] for face in faces])


def census_from(copies: Sequence[int]) -> Census:
    return sum(count * one for count, one in zip(copies, _ONE, strict=True))


def fits(part: Census, whole: Census) -> bool:
    """Whether `whole` has enough of every face. One that runs short borrows its top bit."""
    return ((whole | _TOP_BITS) - part) & _TOP_BITS == _TOP_BITS
