"""Matched patterns, their interaction, a minimum, late bonuses, then a floor and a cap."""

from ...profiles import GRAMMARS, Grammar
from ...words import _
from .bindings import AccumulatorBinding
from .config import AccumulatorConfig
from .scorer import AccumulatorScorer

GRAMMARS.add(
    "accumulator",
    Grammar(
        "accumulator",
        _("Patterns that add up"),
        AccumulatorConfig,
        AccumulatorBinding,
        AccumulatorScorer,
    ),
)
