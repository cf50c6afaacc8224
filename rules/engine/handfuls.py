"""A few tiles with all that scoring asks about them, so that a hand is a quick sum of parts."""

from collections.abc import Iterable, Sequence
from operator import mul

from .caching import remembered
from .records import Record
from .tiles import CODES, RED_FIVES, Face, Kinds, kinds_of

Census = int  # How many there are of each face, in 10 bits each. Two censuses simply add.

_ONE = [1 << 10 * face for face in range(len(CODES))]
_TOP_BITS = sum(_ONE) << 9  # Notation is too short to hold 512 of a face.
RED_FIVE_BITS = sum(0x3FF * _ONE[red] for red in RED_FIVES)


class Handful(Record, frozen=True):
    faces: tuple[Face, ...]
    kinds: Kinds
    census: Census


@remembered(4096)
def handful(faces: tuple[Face, ...]) -> Handful:
    return Handful(faces, kinds_of(faces), census_of(faces))


def census_of(faces: Iterable[Face]) -> Census:
    return sum([_ONE[face] for face in faces])


class Supply:
    """So many of each face."""

    def __init__(self, copies: Sequence[int]) -> None:
        self._census = _TOP_BITS + sum(map(mul, copies, _ONE))

    def covers(self, census: Census) -> bool:
        """A face that runs short borrows its top bit."""
        return (self._census - census) & _TOP_BITS == _TOP_BITS
