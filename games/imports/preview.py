"""A plan as the preview page shows it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from games.imports.planning import FilePlan, Plan
from games.imports.reading import Notice, ReadGame, SheetGuess
from games.imports.report import located, totals_of
from players.paging import page_of
from rules.figures import shown

GAMES_SHOWN = 10
ROWS_SHOWN = 100


class SheetLink(NamedTuple):
    title: str
    guess: SheetGuess
    url: str


class Remark(NamedTuple):
    text: str
    accept_url: str = ""
    line: int | None = None


def preview(request: HttpRequest, plan: Plan) -> dict[str, Any]:
    page = page_of(request, plan.games, GAMES_SHOWN)
    set_aside = [(file, notice) for file in plan.files for notice in file.set_aside]
    warnings = [(file, notice) for file in plan.files for notice in file.reading.warnings]
    totals = totals_of(plan.games, lambda name: plan.roster.match(name).name)
    return {
        "plan": plan,
        "page": page,
        "games": [(game, _figures(plan, game)) for game in page],
        "sheets": [link for file in plan.files for link in _sheets(plan, file)],
        "set_aside": [_remark(plan, *each) for each in set_aside[:ROWS_SHOWN]],
        "set_aside_count": len(set_aside),
        "warnings": [_remark(plan, *each) for each in warnings[:ROWS_SHOWN]],
        "warning_count": len(warnings),
        "rows_shown": ROWS_SHOWN,
        "lookalikes": len(plan.roster.suggestions(plan.new_players)),
        "totals": [
            (one.name, one.games, _shown(one.results), _shown(one.balances))
            for one in totals[:ROWS_SHOWN]
        ],
        "player_count": len(totals),
        "has_results": any(one.results is not None for one in totals),
        "has_balances": any(one.balances is not None for one in totals),
    }


def _sheets(plan: Plan, file: FilePlan) -> Iterator[SheetLink]:
    for number, guess in enumerate(file.reading.sheets, 1):
        title = ": ".join(filter(None, [_file_name(plan, file), guess.name]))
        yield SheetLink(title, guess, _url("imports:columns", file, number))


def _remark(plan: Plan, file: FilePlan, notice: Notice) -> Remark:
    text = ": ".join(filter(None, [_file_name(plan, file), located(notice)]))
    if not notice.acceptable:
        return Remark(text)
    number = [guess.name for guess in file.reading.sheets].index(notice.sheet) + 1
    return Remark(text, _url("imports:accept", file, number), notice.line)


def _file_name(plan: Plan, file: FilePlan) -> str:
    return file.upload.name if len(plan.files) > 1 else ""


def _url(route: str, file: FilePlan, sheet: int) -> str:
    batch = file.upload.batch
    return reverse(route, args=[batch.club.slug, batch.public_id, file.upload.number, sheet])


def _figures(plan: Plan, game: ReadGame) -> list[tuple[str, str]]:
    """Each player with their result, balance or place, the winner first."""
    figures: Sequence[Fraction | int] = game.results or game.final or game.places
    ranked = sorted(zip(game.places, game.players, figures, strict=True), key=lambda one: one[0])
    return [(plan.roster.match(name).name, _shown(figure)) for _place, name, figure in ranked]


def _shown(figure: Fraction | int | None) -> str:
    return "" if figure is None else shown(figure, 3)
