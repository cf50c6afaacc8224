"""A hand wins by matching one line of a card, with jokers."""

from ...profiles import GRAMMARS, Grammar
from ...words import _
from .scorer import CatalogueScorer
from .spec import CatalogueBinding, CatalogueConfig

GRAMMARS.add(
    "catalogue",
    Grammar("catalogue", _("Lines of a card"), CatalogueConfig, CatalogueBinding, CatalogueScorer),
)
