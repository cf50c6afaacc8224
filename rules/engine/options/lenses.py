"""Where in a profile an option's value lives."""

from collections.abc import Mapping
from typing import Any, Protocol

from .draft import Draft


class Lens(Protocol):
    def read(self, draft: Draft) -> Any: ...

    def write(self, draft: Draft, value: Any) -> None: ...


class Setting:
    """The value itself stands at each of these paths."""

    def __init__(self, *paths: str) -> None:
        self.paths = paths

    def read(self, draft: Draft) -> Any:
        return draft.get(self.paths[0])

    def write(self, draft: Draft, value: Any) -> None:
        for path in self.paths:
            draft.set(path, value)


class Cases:
    """Each choice stands for some settings, by path."""

    def __init__(self, cases: Mapping[Any, Mapping[str, object]]) -> None:
        self.cases = cases

    def read(self, draft: Draft) -> Any:
        for choice, settings in self.cases.items():
            if all(draft.get(path) == value for path, value in settings.items()):
                return choice
        return None

    def write(self, draft: Draft, value: Any) -> None:
        for path, setting in self.cases[value].items():
            draft.set(path, setting)


class Member:
    """A flag that puts an item in the list at a path: a shape among the `shapes`, say."""

    def __init__(self, path: str, item: str) -> None:
        self.path = path
        self.item = item

    def read(self, draft: Draft) -> bool:
        return self.item in (draft.get(self.path) or ())

    def write(self, draft: Draft, value: bool) -> None:
        if value != self.read(draft):
            rest = [item for item in draft.get(self.path) or () if item != self.item]
            draft.set(self.path, self._arranged([*rest, self.item] if value else rest))

    def _arranged(self, items: list[str]) -> list[str]:
        return items


class Switch(Member):
    """A flag whose only effect is on the rules that name it in `needs_option`."""

    def __init__(self, option: str) -> None:
        super().__init__("switches", option)

    def _arranged(self, items: list[str]) -> list[str]:
        return sorted(items)  # So that equal rules have equal fingerprints.


class EnabledRules:
    """The list of those among some rules that are switched on."""

    def __init__(self, *rules: str) -> None:
        self.rules = rules

    def read(self, draft: Draft) -> list[str]:
        return [key for key in self.rules if draft.get(f"rules.{key}.enabled")]

    def write(self, draft: Draft, value: list[str]) -> None:
        for key in self.rules:
            if key in value or key in draft.rules:
                draft.rule(key)["enabled"] = key in value
