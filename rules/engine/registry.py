"""Typed tables of stable IDs. Profiles and stored games name these, so an ID never changes."""

import importlib
import pkgutil
from collections.abc import ItemsView, Iterator, ValuesView
from typing import Generic, TypeVar

from .errors import unknown

T = TypeVar("T")


class Registry(Generic[T]):
    """Fails closed: an unknown ID is an error that names the nearest known one."""

    def __init__(self, code: str, noun: str) -> None:
        self._code = code
        self._noun = noun
        self._entries: dict[str, T] = {}

    def add(self, key: str, entry: T) -> T:
        if key in self._entries:
            raise ValueError(f"The {self._noun} {key} is registered twice.")
        self._entries[key] = entry
        return entry

    def __getitem__(self, key: str) -> T:
        try:
            return self._entries[key]
        except (KeyError, TypeError):
            raise unknown(f"unknown-{self._code}", self._noun, key, self._entries) from None

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def items(self) -> ItemsView[str, T]:
        return self._entries.items()

    def values(self) -> ValuesView[T]:
        return self._entries.values()


def register_all(package: str) -> None:
    """Import every module of a package, so that adding a file is enough to add its entries."""
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
