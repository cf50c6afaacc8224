"""Names that may belong to one person. These are only suggestions: an organiser decides."""

import re
from collections.abc import Callable, Iterable

from rapidfuzz.distance import OSA

from players.models import Player

NEIGHBOURS = 8

Words = tuple[str, ...]

# Each name is compared with its neighbours in these orders, so that the work stays linear.
_ORDERS: tuple[Callable[[Words], object], ...] = (
    "".join,
    lambda words: "".join(words)[::-1],
    sorted,
)


def likely_duplicates(players: Iterable[Player]) -> list[tuple[Player, Player]]:
    """Pairs with similar names, the later player of each pair first."""
    words = {player: tuple(re.findall(r"[^\s.,'-]+", player.search_key)) for player in players}
    pairs = set()
    for order in _ORDERS:
        ranked = sorted(words, key=lambda player: str(order(words[player])))
        for index, one in enumerate(ranked):
            for other in ranked[index + 1 : index + 1 + NEIGHBOURS]:
                if _are_alike(words[one], words[other]):
                    pairs.add((one, other) if one.pk > other.pk else (other, one))
    return sorted(pairs, key=lambda pair: (pair[1].search_key, pair[1].pk, pair[0].pk))


def _are_alike(one: Words, other: Words) -> bool:
    first, second = "".join(one), "".join(other)
    if not (first and second) or re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False  # Numbers are how a club tells namesakes apart.
    length = max(len(first), len(second))
    typos = 0 if length < 4 else 1 if length < 10 else 2
    return (
        sorted(one) == sorted(other)
        or _is_short_for(one, other)
        or _is_short_for(other, one)
        or (not _differ_by_initial(one, other) and OSA.distance(first, second) <= typos)
    )


def _is_short_for(short: Words, full: Words) -> bool:
    """As "Ann" and "Ann L." are for "Ann Lee"."""
    pairs = list(zip(short, full, strict=False))
    return (
        len(short) <= len(full)
        and all(part in (word, word[0]) for part, word in pairs)
        and any(part == word for part, word in pairs)
    )


def _differ_by_initial(one: Words, other: Words) -> bool:
    return len(one[-1]) == len(other[-1]) == 1 and one[-1] != other[-1]
