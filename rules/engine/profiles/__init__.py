"""A profile is a whole ruleset as data: a grammar, a table, strategies and ordered rules."""

from .bindings import Binding, Example
from .profile import GRAMMARS, Config, Grammar, Profile

__all__ = ["GRAMMARS", "Binding", "Config", "Example", "Grammar", "Profile"]
