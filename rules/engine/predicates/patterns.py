"""A hand that is written as a list of groups, so that a club can add one with no code."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from ..patterns import Parts, Suit, compile_pattern
from ..reading import Reading
from ..spec import Many
from ..words import _
from .base import predicate
from .honours import own_wind

PATTERN = "pattern"


@predicate(PATTERN, _("The hand is made of the given groups."), needs=("seat_wind",))
def pattern(
    reading: Reading,
    *,
    groups: Parts,
    alternatives: Annotated[Many[Parts], Field(max_length=8)] = (),
    kongs: bool = True,
    suits: Annotated[Many[Suit], Field(min_length=1, max_length=3)] = ("m", "p", "s"),
) -> bool:
    """Its sets and pairs must be the reading's own. `suits` is the range of the first suit."""
    hand = reading.hand
    declared = [group for group in reading.groups if group.declared]
    shape = compile_pattern(groups, alternatives, kongs, suits)
    return any(
        Counter(group for group in fit.groups if group.form != "loose") <= Counter(reading.groups)
        for fit in shape.fits(hand.concealed, declared, hand.kinds, own_wind(reading))
    )
