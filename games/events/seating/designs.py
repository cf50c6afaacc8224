"""Schedules on the numbers 0 to n - 1 in which no pair meets twice, built without a search."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import gcd

from games.events.seating.base_tables import BASE_TABLES, SEARCHED_SHIFTS, THIRTY_TWO, BaseTables

Tables = list[list[int]]
Digits = tuple[int, ...]


def design(players: int, size: int, sessions: int) -> list[Tables]:
    """As many sessions without a repeat as are known, up to the number asked for."""
    return list(islice(_sessions(players, size), sessions))


def rows(players: int, size: int) -> Tables:
    """The players in equal rows, one for each seat at a table."""
    length = players // size
    return [list(range(start, start + length)) for start in range(0, players, length)]


def _sessions(players: int, size: int) -> Iterator[Tables]:
    if size == 4 and players in BASE_TABLES:
        yield from _developed(BASE_TABLES[players])
    elif size == 4 and players == 32:
        letters = THIRTY_TWO[0].replace(" ", "")
        for line in THIRTY_TWO:
            yield [[letters.index(letter) for letter in table] for table in line.split()]
    else:
        yield from _across_rows(players // size, size)
        yield from _within_rows(players // size, size)


def _developed(base: BaseTables) -> Iterator[Tables]:
    sums = _addition_table(base.moduli)
    letters = "abc" if base.turned else "abcd"

    def number(player: str, turn: int, shift: int) -> int:
        if player.startswith("F"):
            return len(letters) * len(sums) + (int(player[1]) + turn) % 3
        row = (letters.index(player[-1]) + turn) % len(letters)
        return row * len(sums) + sums[shift][int(player[:-1])]

    turns = range(3 if base.turned else 1)
    first = [(table.split(), turn) for table in base.tables.split(",") for turn in turns]
    if base.extra_table:
        first.append((["F0", "0a", "0b", "0c"], 0))
    for shift in range(len(sums)):
        yield [[number(player, turn, shift) for player in table] for table, turn in first]


def _across_rows(tables: int, size: int) -> Iterator[Tables]:
    """Each table takes one player from each row, and the rows are shifted for each session.

    No pair meets twice as long as no two rows are shifted by the same difference twice.
    """
    moduli, shifts = _shifts(tables, size)
    sums = _addition_table(moduli)
    for session in shifts:
        yield [
            [row * tables + sums[shift][table] for row, shift in enumerate(session)]
            for table in range(tables)
        ]


def _within_rows(length: int, size: int) -> Iterator[Tables]:
    """Players of one row have yet to meet, so each row can play a smaller design of its own."""
    if length % size == 0:
        for session in _sessions(length, size):
            yield [
                [row * length + player for player in table]
                for row in range(size)
                for table in session
            ]


def _shifts(tables: int, size: int) -> tuple[Digits, Sequence[Digits]]:
    """The moduli to count in, and each session's shift of each row."""
    if size == 3 and tables % 2:
        return (tables,), [(0, k, 2 * k % tables) for k in range(tables)]
    if tables % 4 != 2 and tables % 9 not in (3, 6):
        moduli, shifts = _ring_shifts(tables)
        return moduli, [session[:size] for session in shifts]
    if size == 3:
        # Doubling reaches only the even shifts, so the second half takes the odd ones.
        return (tables,), [(0, k, (2 * k + 2 * k // tables) % tables) for k in range(tables - 1)]
    if tables in SEARCHED_SHIFTS:
        sessions = SEARCHED_SHIFTS[tables].split(",")
        return (tables,), [(0, *map(int, session.split())) for session in sessions]
    usable = tables // max(gcd(tables, 2), gcd(tables, 3))
    return (tables,), [tuple(row * k % tables for row in range(4)) for k in range(usable)]


def _ring_shifts(tables: int) -> tuple[Digits, list[Digits]]:
    """The shifts 0, k, xk and (x + 1)k for each k of a ring where x - 1, x and x + 1 are units.

    Such a ring exists unless 2 or 3 divides the number of tables exactly once. It is a product of
    polynomials modulo 2, polynomials modulo 3, and the remaining integers, where x is 2.
    """
    twos, threes = _multiplicity(2, tables), _multiplicity(3, tables)
    rest = tables // (2**twos * 3**threes)
    moduli = (2,) * twos + (3,) * threes + (rest,)
    numbers = _numbers(moduli)
    shifts: list[Digits] = []
    for k, index in numbers.items():
        xk = (*_times_x(k[:twos], 2), *_times_x(k[twos:-1], 3), 2 * k[-1] % rest)
        shifts.append((0, index, numbers[xk], numbers[_add(k, xk, moduli)]))
    return moduli, shifts


def _times_x(polynomial: Digits, prime: int) -> Digits:
    """Multiply by x, lowest coefficient first, modulo a polynomial with no root in the field."""
    if not polynomial:
        return ()
    *shifted, overflow = 0, *polynomial
    # x^n = x - 1 has a root only modulo 3 with n even, and there x^n = -1 has none.
    shifted[0] -= overflow
    if prime == 2 or len(polynomial) % 2:
        shifted[1] += overflow
    return tuple(coefficient % prime for coefficient in shifted)


def _multiplicity(prime: int, number: int) -> int:
    return 0 if number % prime else 1 + _multiplicity(prime, number // prime)


def _numbers(moduli: Digits) -> dict[Digits, int]:
    return {digits: index for index, digits in enumerate(product(*map(range, moduli)))}


def _add(left: Digits, right: Digits, moduli: Digits) -> Digits:
    return tuple((a + b) % modulus for a, b, modulus in zip(left, right, moduli, strict=True))


def _addition_table(moduli: Digits) -> list[list[int]]:
    """Sums of numbers whose digits are each added by their own modulus."""
    sums = [[0]]
    for modulus in moduli:
        sums = [
            [high * modulus + (a + b) % modulus for high in row for b in range(modulus)]
            for row in sums
            for a in range(modulus)
        ]
    return sums
