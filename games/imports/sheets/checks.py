"""What only shows when a sheet's games are seen together."""

import datetime
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from games.imports.reading import Notice, ReadGame
from games.imports.sheets.cells import BadRowError, Sheet
from games.imports.sheets.numbers import format_number

Total = Fraction | int
_ROUNDING = Fraction(1, 50)  # Three tied players' shares, written as 2.33 each.
_THREE_PLAYER_TOTALS = (75_000, 90_000, 105_000, 120_000)


def with_right_sums(sheet: Sheet, games: list[ReadGame]) -> list[ReadGame]:
    """Set aside each game whose figures do not add up as the sheet's other games do."""
    games = _checked(sheet, games, lambda game: game.final)
    return _checked(sheet, games, lambda game: game.results)


def _checked(
    sheet: Sheet, games: list[ReadGame], figures: Callable[[ReadGame], Sequence[Total] | None]
) -> list[ReadGame]:
    totals = [None if (given := figures(game)) is None else _sum(given) for game in games]
    by_size: dict[int, Counter[Total]] = defaultdict(Counter)
    for game, total in zip(games, totals, strict=True):
        if total is not None:
            by_size[len(game.players)][total] += 1
    if not by_size:
        return games
    main_size = max(by_size, key=lambda size: (by_size[size].total(), size))
    usual = {size: _usual_totals(counts) for size, counts in by_size.items()}
    if not usual[main_size]:
        if by_size[main_size].total() > 1 or figures(games[0]) is games[0].results:
            message = _("The games do not add up to one total, so their sums were not checked.")
            sheet.warn("unchecked_sums", message)
        return games
    main = usual[main_size][0]
    if main and games[0].final is None:
        message = _("Each game adds up to %(total)s, not 0. Check that these are its results.")
        sheet.warn("results_not_zero", message % {"total": format_number(main)})
    kept = []
    for game, total in zip(games, totals, strict=True):
        size = len(game.players)
        expected = usual.get(size) or [
            Fraction(main * size, main_size),
            *(_THREE_PLAYER_TOTALS if main and size == 3 else ()),
        ]
        if total is None or total in expected or -_ROUNDING <= total - expected[0] <= _ROUNDING:
            kept.append(game)
            continue
        message = _("The scores add up to %(total)s, not %(expected)s.") % {
            "total": format_number(total),
            "expected": format_number(expected[0]),
        }
        if game.line in sheet.accepted:
            sheet.warn("wrong_sum", message, game.line)
            kept.append(game)
        else:
            sheet.put_aside(game.line, BadRowError("wrong_sum", message, acceptable=True))
    return kept


def _sum(figures: Sequence[Total]) -> Total:
    """Several times as fast as adding fractions one by one, which reduces each partial sum."""
    unit = math.lcm(*(figure.denominator for figure in figures))
    total = sum(figure.numerator * unit // figure.denominator for figure in figures)
    return Fraction(total, unit) if total % unit else total // unit


def _usual_totals(counts: Counter[Total]) -> list[Total]:
    """Commonest first. There can be several, since clubs change their starting points."""
    games = counts.total()
    usual = [
        total
        for rank, (total, count) in enumerate(counts.most_common(4))
        if (total == 0 and count >= games / 5) or count >= max(3 if rank else 2, games / 5)
    ]
    return usual if sum(counts[total] for total in usual) >= games / 2 else []


def oldest_first(games: list[ReadGame]) -> list[ReadGame]:
    """A sheet that runs newest first does so within each day too, unless its numbers count up."""
    days = [(a.date, b.date) for a, b in pairwise(games) if a.date and b.date]
    numbers = [
        (a.label.zfill(20), b.label.zfill(20))
        for a, b in pairwise(games)
        if a.date == b.date and a.label.isdecimal() and b.label.isdecimal()
    ]
    descends = _trend(days) < 0 and _trend(numbers) <= 0
    return sorted(reversed(games) if descends else games, key=moment)


def _trend(steps: Sequence[tuple[Any, Any]]) -> int:
    return sum(int(after > before) - int(after < before) for before, after in steps)


def moment(game: ReadGame) -> tuple[datetime.date, datetime.time]:
    return game.date or datetime.date.min, game.time or datetime.time.min


def repeats(games: Sequence[ReadGame]) -> list[Notice]:
    first: dict[str, ReadGame] = {}
    notices = []
    for game in games:
        original = first.setdefault(game.key.partition("-")[0], game)
        if original is not game:
            message = _("This game is the same as the one on line %(line)d. Both are imported.")
            notices.append(
                Notice(
                    code="possible_duplicate",
                    message=message % {"line": original.line},
                    line=game.line,
                    sheet=game.sheet,
                )
            )
    return notices
