"""Special hands as data: lists of typed groups, and the one matcher that reads them."""

from .matcher import Fit, Pattern, compile_pattern
from .parts import PART_QUESTIONS, Part, Parts, Suit

__all__ = ["PART_QUESTIONS", "Fit", "Part", "Parts", "Pattern", "Suit", "compile_pattern"]
