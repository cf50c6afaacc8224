"""Finding what the jokers in a hand should stand for."""

from .claims import Claims
from .index import MOST_BYTES
from .placing import sets_for
from .search import JokerSearch
from .wild_hand import WildHand

__all__ = ["MOST_BYTES", "Claims", "JokerSearch", "WildHand", "sets_for"]
