"""A profile as plain data, open to change until it is parsed again."""

from collections.abc import Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from ..errors import RuleError, unknown
from ..words import _

if TYPE_CHECKING:
    from ..profiles import Profile


class Draft:
    """Reaches a value by its path: `ending.rounds`, or `rules.tanyao.open`."""

    def __init__(self, data: dict[str, Any], base: "Profile") -> None:
        self.base = base
        self.rules: dict[str, dict[str, Any]] = {rule["id"]: rule for rule in data["rules"]}
        self._data = {**data, "rules": self.rules}

    def to_json(self) -> dict[str, Any]:
        rules = self._data["rules"]
        return {**self._data, "rules": list(rules.values()) if rules is self.rules else rules}

    def get(self, path: str) -> Any:
        """None if the profile has no such part: a curator may have chosen another strategy."""
        node: Any = self._data
        for step in path.split("."):
            node = node.get(step) if isinstance(node, dict) else None
        return node

    def set(self, path: str, value: object) -> None:
        parent, _dot, last = path.rpartition(".")
        node = self.get(parent) if parent else self._data
        if not isinstance(node, dict) or node is self.rules:
            raise RuleError("unknown-setting", _("These rules have no {path}."), path=path)
        node[last] = deepcopy(value)

    def rule(self, key: str) -> dict[str, Any]:
        if key not in self.rules:
            raise unknown("unknown-rule", _("rule"), key, self.rules)
        return self.rules[key]

    def add_rule(self, rule: dict[str, Any]) -> None:
        if rule["id"] in self.rules:
            raise RuleError("duplicate-rule", _("Two rules are called {rule}."), rule=rule["id"])
        self.rules[rule["id"]] = rule

    def remove_rule(self, key: str) -> None:
        self.rule(key)
        del self.rules[key]
        for rule in self.rules.values():
            rule["replaces"] = [other for other in rule["replaces"] if other != key]

    def reorder(self, order: Sequence[str]) -> None:
        moved = {key: self.rule(key) for key in order}
        waiting = iter(moved.values())
        rules = [next(waiting) if key in moved else rule for key, rule in self.rules.items()]
        self.rules.clear()
        self.rules.update({rule["id"]: rule for rule in rules})
