"""The curator's admin: see docs/curating.md. A club's rulesets never appear in it."""

from rules.admin import bindings, rulesets, versions

__all__ = ["bindings", "rulesets", "versions"]
