"""Options are views of a profile: each reads and writes some of its data, and stores nothing."""

from .base import OPTION_SETS, Conflict, Option, OptionSet, option_set
from .common import RULE_VALUES
from .draft import Draft
from .lenses import Cases, EnabledRules, Lens, Member, Setting, Switch

__all__ = [
    "OPTION_SETS",
    "RULE_VALUES",
    "Cases",
    "Conflict",
    "Draft",
    "EnabledRules",
    "Lens",
    "Member",
    "Option",
    "OptionSet",
    "Setting",
    "Switch",
    "option_set",
]
