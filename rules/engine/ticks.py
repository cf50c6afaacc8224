"""A score card: the rules that a table ticks, laid out as its players count them."""

from collections.abc import Sequence
from typing import NamedTuple

from .words import Message


class Tick(NamedTuple):
    key: str  # One of its scorer's `tickable`.
    name: str
    worth: Message
    most: int = 1
    rare: bool = False  # Forms fold it away.


class TickList(NamedTuple):
    title: str
    ticks: Sequence[Tick]
    help: str = ""
    only_one: bool = False
