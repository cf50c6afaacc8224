"""Yaku, han, fu, a limit tier and a payment table."""

from ...profiles import GRAMMARS, Grammar
from ...words import _
from .scorer import RiichiScorer
from .spec import RiichiBinding, RiichiConfig

GRAMMARS.add(
    "riichi", Grammar("riichi", _("Han and fu"), RiichiConfig, RiichiBinding, RiichiScorer)
)
