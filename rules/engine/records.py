"""The base of the small values that scoring makes by the dozen for every hand."""

from typing import Self

import msgspec


class Record(msgspec.Struct, frozen=True, order=True, gc=False):
    """Like a named tuple, but several times quicker to make and to read.

    The collector ignores it, so nothing that it holds may lead back to it.
    Subclasses repeat `frozen=True`, since type checkers do not inherit it.
    """

    def _replace(self, **changes: object) -> Self:
        return msgspec.structs.replace(self, **changes)
