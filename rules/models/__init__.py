"""The rule database. A grammar adds its tables with one file here, such as `riichi.py`."""

from rules.engine.registry import register_all
from rules.models.frozen import Frozen
from rules.models.parts import GrammarConfig, RuleBinding
from rules.models.rulesets import Ruleset, Status
from rules.models.snapshots import ProfileSnapshot
from rules.models.versions import RulesetVersion

register_all(__name__)

__all__ = [
    "Frozen",
    "GrammarConfig",
    "ProfileSnapshot",
    "RuleBinding",
    "Ruleset",
    "RulesetVersion",
    "Status",
]
