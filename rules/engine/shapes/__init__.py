"""Hand shapes: the ways in which tiles can be complete."""

from .base import SHAPES, Grouping, Shape, waits

__all__ = ["SHAPES", "Grouping", "Shape", "waits"]
