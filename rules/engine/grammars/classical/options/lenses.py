"""Where the classical options live that reach into several rules, or into a rule's groups."""

from collections.abc import Mapping
from typing import Any

from ....errors import RuleError
from ....options import Draft
from ....words import _


class EachRule:
    """One field in each of some rules. Those that a profile lacks are passed over."""

    def __init__(self, field: str, *rules: str, cases: Mapping[Any, object] | None = None) -> None:
        self.field = field
        self.rules = rules
        self.cases = cases

    def _paths(self, draft: Draft) -> list[str]:
        return [f"rules.{key}.{self.field}" for key in self.rules if key in draft.rules]

    def read(self, draft: Draft) -> Any:
        found = [draft.get(path) for path in self._paths(draft)]
        if not found or found.count(found[0]) < len(found):
            return None
        if self.cases is None:
            return found[0]
        return next((choice for choice, kept in self.cases.items() if kept == found[0]), None)

    def write(self, draft: Draft, value: Any) -> None:
        for path in self._paths(draft):
            draft.set(path, value if self.cases is None else self.cases[value])


class GroupField:
    """One field of a special hand's group of some form."""

    def __init__(self, rule: str, form: str, field: str, cases: Mapping[Any, str]) -> None:
        self.rule = rule
        self.form = form
        self.field = field
        self.cases = cases

    def _groups(self, draft: Draft) -> list[dict[str, Any]]:
        groups = draft.get(f"rules.{self.rule}.params.groups") or ()
        return [group for group in groups if group.get("form") == self.form]

    def read(self, draft: Draft) -> Any:
        found = [group.get(self.field) for group in self._groups(draft)]
        return next((choice for choice, kept in self.cases.items() if [kept] == found), None)

    def write(self, draft: Draft, value: Any) -> None:
        for group in self._groups(draft):
            group[self.field] = self.cases[value]


class BouquetDoubles:
    """All that four flowers earn, whether the player's own among them is replaced or adds."""

    _OWN_TILES = (("flower-bouquet", "own-flower"), ("season-bouquet", "own-season"))

    def _added(self, draft: Draft, bouquet: str, own: str) -> int:
        replaced = own in (draft.get(f"rules.{bouquet}.replaces") or ())
        return 0 if replaced else self._own(draft, own)

    def _own(self, draft: Draft, own: str) -> int:
        return (draft.get(f"rules.{own}.enabled") and draft.get(f"rules.{own}.doubles")) or 0

    def read(self, draft: Draft) -> int | None:
        bouquet, own = self._OWN_TILES[0]
        doubles = draft.get(f"rules.{bouquet}.doubles")
        if doubles is None:
            return None
        return max(int(doubles) + self._added(draft, bouquet, own), self._own(draft, own))

    def write(self, draft: Draft, value: int) -> None:
        for bouquet, own in self._OWN_TILES:
            if value < self._own(draft, own):
                template = _("A bouquet cannot earn fewer doubles than the own flower in it.")
                raise RuleError("conflicting-options", template)
            draft.set(f"rules.{bouquet}.doubles", value - self._added(draft, bouquet, own))
