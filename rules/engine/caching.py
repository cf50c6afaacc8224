"""Caches of things whose size a stranger's input decides, so that a count would bound nothing."""

from collections.abc import Callable
from operator import attrgetter
from threading import Lock
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

P = ParamSpec("P")
K = TypeVar("K")
V = TypeVar("V")


def cached_by_weight(
    *,
    megabytes: int,
    weight: Callable[[Any], int] = attrgetter("weight"),
    key: Callable[..., Any] = hashkey,
) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """Keeps the results used last. A result's `weight` is a high estimate of its bytes."""
    return cached(LRUCache(megabytes * 2**20, weight), key, Lock())


def cached_while_alive(function: Callable[[K], V]) -> Callable[[K], V]:
    """Keeps the result for an object, such as a runtime, without keeping the object."""
    return cached(WeakKeyDictionary(), lambda owner: owner, Lock())(function)
