"""How a game moves on, when it ends, and how its places are settled."""

from .dealers import PROGRESSIONS, Progression
from .endings import ENDINGS, Ending
from .rankings import RANKINGS, Ranking, Standing
from .state import DealResult, GameState, ScoredHand

__all__ = [
    "ENDINGS",
    "PROGRESSIONS",
    "RANKINGS",
    "DealResult",
    "Ending",
    "GameState",
    "Progression",
    "Ranking",
    "ScoredHand",
    "Standing",
]
