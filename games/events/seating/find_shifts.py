"""Finds `base_tables.SEARCHED_SHIFTS`, for the numbers of tables that no ring serves.

Run it with `python -m games.events.seating.find_shifts`.
"""

import sys
from itertools import combinations, product

from games.events.seating.lots import Lots

TABLE_COUNTS = (18, 21, 22, 24, 30, 33)
# Twelve to play, and one more whose tables can be the teams.
SESSIONS = 13

Shift = tuple[int, ...]


def find_shifts(tables: int, sessions: int = SESSIONS) -> list[Shift]:
    """Shifts of rows 1 to 3 such that no two rows differ by the same amount in two sessions."""

    def differences(shift: Shift) -> int:
        pairs = enumerate(combinations((0, *shift), 2))
        return sum(1 << (pair * tables + (b - a) % tables) for pair, (a, b) in pairs)

    def extend(chosen: list[int], candidates: list[int]) -> list[int] | None:
        if len(chosen) == sessions:
            return chosen
        for index, candidate in enumerate(candidates):
            fitting = [other for other in candidates[index + 1 :] if not other & candidate]
            if found := extend([*chosen, candidate], fitting):
                return found
        return None

    drawn = Lots(str(tables), "shifts").shuffled(product(range(tables), repeat=3))
    shifts = {differences(shift): shift for shift in drawn}
    found = extend([], list(shifts))
    if found is None:
        raise ValueError(f"No shifts give {sessions} sessions at {tables} tables.")
    return sorted(shifts[mask] for mask in found)


def written(shifts: list[Shift]) -> str:
    return ", ".join(" ".join(map(str, shift)) for shift in shifts)


if __name__ == "__main__":
    for count in TABLE_COUNTS:
        sys.stdout.write(f'{count}: "{written(find_shifts(count))}",\n')
