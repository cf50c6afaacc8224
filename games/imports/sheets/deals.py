"""The layout with a row for each deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from django.utils.translation import gettext as _

from games.imports import limits
from games.imports.choices import Role
from games.imports.reading import Json, ReadGame, places_by
from games.imports.sheets.cells import BadRowError, Heading, Sheet, check_names
from games.imports.sheets.grid import Row
from games.imports.sheets.names import loosely
from games.imports.sheets.numbers import parse_number
from games.imports.sheets.table import is_blank
from games.imports.sheets.vocabulary import NO_WINNER, SELF_DRAW


@dataclass
class _Log:
    """One game, as its rows are read."""

    players: list[str]
    balances: list[int]
    entries: list[Json] = field(default_factory=list)
    history: list[tuple[int, ...]] = field(default_factory=list)
    deals: int = 0
    is_cumulative: bool = False  # The rows give the balances so far, not what changed.
    is_complete: bool = True  # Every deal says who won and with what.

    def add(self, entry: Json, changes: list[int]) -> None:
        self.balances = [a + b for a, b in zip(self.balances, changes, strict=True)]
        self.entries.append(entry)
        self.history.append(tuple(self.balances))

    def player(self, name: str) -> int:
        for spelling in (str, loosely):
            for number, player in enumerate(self.players):
                if spelling(player) == spelling(name):
                    return number
        message = _("%(name)s is not one of this game's players.")
        raise BadRowError("unknown_player", message % {"name": name[:100]})


def read_row_per_deal(sheet: Sheet, *, seated: bool) -> Iterator[ReadGame]:
    for heading, rows in _games(sheet):
        row = rows[0]
        changes = [i for i in sheet.indexes[Role.CHANGE] if any(r.at(i) for r in rows)]
        log = _Log([sheet.columns[index].player for index in changes], [0] * len(changes))
        try:
            check_names(log.players)
            date, time = sheet.when(heading.date)
            log.is_cumulative = _is_cumulative(sheet, rows, changes, log.players)
            for row in rows:
                _read_row(sheet, row, changes, log)
        except BadRowError as error:
            message = _("%(reason)s Its whole game is set aside.") % {"reason": error.message}
            sheet.put_aside(row.line, BadRowError(error.code, message, acceptable=error.acceptable))
            continue
        if not log.is_complete:
            message = _("Not every deal has its winner and value, so only the totals are kept.")
            sheet.warn("totals_only", message, rows[0].line)
        yield ReadGame(
            players=tuple(log.players),
            places=places_by(log.balances),
            final=tuple(log.balances),
            seated=seated,
            date=date,
            time=time,
            label=" ".join(heading.game).strip(),
            season=heading.season,
            deals=tuple(log.entries) if log.is_complete else (),
            balances=tuple(log.history) if log.is_complete else (),
            deal_count=log.deals,
            sheet=sheet.name,
            line=rows[0].line,
        )


def _games(sheet: Sheet) -> list[tuple[Heading, list[Row]]]:
    """A game ends where its label or day changes, or where the deals count from 1 again."""
    games: list[tuple[Heading, list[Row]]] = []
    last_key: object = None
    last_number: Fraction | None = None
    for row, heading in sheet.rows():
        try:
            key: object = (heading.game, sheet.when(heading.date)[0])
        except BadRowError:
            key = heading
        number = parse_number(sheet.cell(row, Role.DEAL))
        continues = last_number is not None and number == last_number + 1
        restarts = number == 1 and last_number not in (None, 0, 1)
        if restarts or (key != last_key and not continues):
            games.append((heading, []))
        games[-1][1].append(row)
        last_key, last_number = key, last_number if number is None else number
    return games


def _is_cumulative(sheet: Sheet, rows: list[Row], columns: list[int], players: list[str]) -> bool:
    """The winners lead the differences between rows more often than the rows themselves."""
    votes = 0
    figures = [[parse_number(row.at(i), sheet.mark) or 0 for i in columns] for row in rows]
    winners = [sheet.cell(row, Role.WINNER) for row in rows]
    for (above, here), winner in zip(pairwise(figures), winners[1:], strict=True):
        steps = [now - before for now, before in zip(here, above, strict=True)]
        if winner in players:
            votes += _gains_alone(steps, players.index(winner))
            votes -= _gains_alone(here, players.index(winner))
    return votes > 0


def _gains_alone(figures: Sequence[Fraction | int], winner: int) -> bool:
    return all((figure > 0) == (seat == winner) for seat, figure in enumerate(figures))


def _read_row(sheet: Sheet, row: Row, columns: list[int], log: _Log) -> None:
    if all(is_blank(row.at(index)) for index in columns) and not sheet.cell(row, Role.WINNER):
        return
    changes = [sheet.whole_number(row.at(index)) or 0 for index in columns]
    labels = [role for role in (Role.DEAL, Role.WINNER) if sheet.indexes[role]]
    if labels and any(changes + log.balances) and not any(sheet.cell(row, r) for r in labels):
        if changes == log.balances:
            return
        if Role.DEAL in labels or any(changes):
            _doubt(sheet, row, _("These running totals differ from the sum of the deals above."))
            return
    if log.is_cumulative:
        changes = [now - before for now, before in zip(changes, log.balances, strict=True)]
    log.deals += 1
    if log.deals > limits.MAX_DEALS:
        raise BadRowError("too_many_deals", _("A game has at most 1,000 deals."))
    by_player = {sheet.columns[i].player: row.at(i) for i in sheet.indexes[Role.PENALTY]}
    penalties = [sheet.whole_number(by_player.get(name, "")) or 0 for name in log.players]
    if sum(changes) == sum(penalties):  # The points include the penalties.
        changes = [change - penalty for change, penalty in zip(changes, penalties, strict=True)]
    elif sum(changes):
        message = _("The deal's points add up to %(total)d, not 0.")
        _doubt(sheet, row, message % {"total": sum(changes)})
    _add_penalties(log, penalties)
    log.add(_outcome(sheet, row, log, changes), changes)


def _doubt(sheet: Sheet, row: Row, message: str) -> None:
    if row.line not in sheet.accepted:
        raise BadRowError("wrong_sum", message, acceptable=True)


def _outcome(sheet: Sheet, row: Row, log: _Log, changes: list[int]) -> Json:
    winner, discarder = sheet.cell(row, Role.WINNER), sheet.cell(row, Role.DISCARDER)
    if not winner or (winner.casefold() in NO_WINNER and winner not in log.players):
        log.is_complete &= not any(changes)
        return {"outcome": "draw"}
    value = sheet.whole_number(sheet.cell(row, Role.HAND_VALUE))
    log.is_complete &= value is not None and bool(sheet.indexes[Role.DISCARDER])
    win: Json = {"player": log.player(winner), "claimed": {"value": value}}
    if discarder and discarder != winner and discarder.casefold() not in SELF_DRAW:
        win["from"] = log.player(discarder)
    return {"outcome": "win", "wins": [win]}


def _add_penalties(log: _Log, penalties: list[int]) -> None:
    """What other players receive is a transfer. The rest is a deduction, paid to nobody."""
    seats = range(len(penalties))
    due = [max(penalty, 0) for penalty in penalties]
    for payer in seats:
        owed = -penalties[payer]
        for payee in seats:
            if (amount := min(owed, due[payee])) > 0:
                owed, due[payee] = owed - amount, due[payee] - amount
                log.add(
                    {"outcome": "transfer", "from": payer, "to": payee, "amount": amount},
                    [amount * ((seat == payee) - (seat == payer)) for seat in seats],
                )
        if owed > 0:
            log.add(
                {"outcome": "penalty", "player": payer, "reason": "referee", "amount": owed},
                [-owed * (seat == payer) for seat in seats],
            )
    if any(due):
        log.add({}, due)
        log.is_complete = False
