"""A few tiles with all that scoring asks about them, so that a hand is a quick sum of parts."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from .records import Record
from .tiles import CODES, TILE_OF, Face, Kinds, Tile, kinds_of

Census = int  # How many there are of each face, in 16 bits each. Two censuses simply add.

_ONE = [1 << 16 * face for face in range(len(CODES))]
_TOP_BITS = sum(_ONE) << 15


class Handful(Record, frozen=True):
    faces: tuple[Face, ...]
    tiles: tuple[Tile, ...]
    kinds: Kinds
    census: Census


@lru_cache(maxsize=4096)
def handful(faces: tuple[Face, ...]) -> Handful:
    tiles = tuple([TILE_OF[face] for face in faces])
    return Handful(faces, tiles, kinds_of(tiles), census_of(faces))


def census_of(faces: Iterable[Face]) -> Census:
    return sum([_ONE[face] for face in faces])


def census_from(copies: Sequence[int]) -> Census:
    return sum(count * one for count, one in zip(copies, _ONE, strict=True))


def fits(part: Census, whole: Census) -> bool:
    """Whether `whole` has enough of every face. One that runs short borrows its top bit."""
    return ((whole | _TOP_BITS) - part) & _TOP_BITS == _TOP_BITS
