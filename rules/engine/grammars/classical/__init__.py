"""Points for sets, doubled and capped; special hands; and hands that score without winning."""

from ...profiles import GRAMMARS, Grammar
from ...words import _
from .scorer import ClassicalScorer
from .spec import ClassicalBinding, ClassicalConfig

GRAMMARS.add(
    "classical",
    Grammar(
        "classical", _("Points and doubles"), ClassicalConfig, ClassicalBinding, ClassicalScorer
    ),
)
