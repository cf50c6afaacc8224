"""What is true of a hand or its win, never what it is worth."""

from .base import PREDICATES, Found, Hit, KindsOf, Predicate, Test, each_place, predicate

__all__ = [
    "PREDICATES",
    "Found",
    "Hit",
    "KindsOf",
    "Predicate",
    "Test",
    "each_place",
    "predicate",
]
