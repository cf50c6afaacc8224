"""Special hands as data: lists of typed groups, and the one matcher that reads them."""

from .matcher import BYTES_PER_PLAN, Fit, Pattern, compile_pattern
from .parts import PART_QUESTIONS, Part, Parts, Suit

__all__ = [
    "BYTES_PER_PLAN",
    "PART_QUESTIONS",
    "Fit",
    "Part",
    "Parts",
    "Pattern",
    "Suit",
    "compile_pattern",
]
