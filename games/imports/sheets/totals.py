"""The layouts that give each game's closing figures, and no deals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from django.utils.translation import gettext as _

from games.imports.choices import Role
from games.imports.reading import ReadGame, places_by
from games.imports.sheets.cells import BadRowError, Heading, Sheet, check_names
from games.imports.sheets.grid import Row
from games.imports.sheets.numbers import parse_number
from games.imports.sheets.table import Kind, is_blank, kind_of

T = TypeVar("T")
_PERSONAL_ROLES = (Role.NAME, Role.BALANCE, Role.RESULT, Role.PLACE, Role.SEAT)


@dataclass(slots=True)
class _Entry:
    """One player's cells in one game."""

    row: Row
    name: str
    balance: str
    result: str
    place: str
    seat: str

    @property
    def has_figures(self) -> bool:
        return not (is_blank(self.balance) and is_blank(self.result) and is_blank(self.place))


def _entry(row: Row, indexes: list[int | None], name: str = "") -> _Entry:
    written, *figures = map(row.at, indexes)
    return _Entry(row, name or ("" if written in ("-", "\u2014") else written), *figures)


def _personal_columns(sheet: Sheet) -> dict[tuple[int | None, str], list[int | None]]:
    """For each slot or player, the column of each personal role."""
    found: dict[tuple[int | None, str], list[int | None]] = defaultdict(lambda: [None] * 5)
    for index, column in enumerate(sheet.columns):
        if column.role in _PERSONAL_ROLES:
            found[column.slot, column.player][_PERSONAL_ROLES.index(column.role)] = index
    return dict(sorted(found.items(), key=lambda item: item[0][0] or 0))


def read_row_per_game(sheet: Sheet, *, seated: bool, ranked: bool) -> Iterator[ReadGame]:
    slots = _personal_columns(sheet).values()
    for row, heading in sheet.rows():
        entries = [_entry(row, indexes) for indexes in slots]
        if ranked and not sheet.indexes[Role.PLACE]:
            for place, entry in enumerate(entries, 1):
                entry.place = str(place) if entry.name else ""
        entries = [entry for entry in entries if entry.name or entry.has_figures]
        if entries:
            yield from _game(sheet, heading, entries, seated=seated)


def read_column_per_player(sheet: Sheet, *, seated: bool) -> Iterator[ReadGame]:
    players = [(name, indexes) for (_slot, name), indexes in _personal_columns(sheet).items()]
    zero_is_absent = _zero_means_absent(sheet, len(players))
    sums = _RunningSums()
    for row, heading in sheet.rows():
        if renamed := _new_players(row, players):
            players, sums = renamed, _RunningSums()
            sheet.warn("new_header", _("This row names the players from here on."), row.line)
            continue
        entries = [_entry(row, indexes, name) for name, indexes in players]
        entries = [entry for entry in entries if entry.has_figures]
        figures = {e.name: parse_number(e.balance or e.result, sheet.mark) for e in entries}
        if zero_is_absent:
            entries = [entry for entry in entries if figures[entry.name] != 0]
        unlabelled = not (sheet.cell(row, Role.DATE) or sheet.cell(row, Role.GAME))
        if unlabelled and sums.are_totalled_by(figures):
            sheet.skip_totals(row)
        elif entries:
            sums.add(figures)
            yield from _game(sheet, heading, entries, seated=seated)


class _RunningSums:
    """Recognises a row of totals or subtotals that has no label: it, too, adds up to zero."""

    def __init__(self) -> None:
        self.whole: dict[str, Fraction] = defaultdict(Fraction)
        self.at_last_total: dict[str, Fraction] = {}
        self.games = self.games_since = 0

    def add(self, figures: dict[str, Fraction | None]) -> None:
        self.games += 1
        self.games_since += 1
        for name, figure in figures.items():
            self.whole[name] += figure or 0

    def are_totalled_by(self, figures: dict[str, Fraction | None]) -> bool:
        def matches(start: dict[str, Fraction]) -> bool:
            return all(self.whole[n] - start.get(n, 0) == figure for n, figure in figures.items())

        found = bool(figures) and (
            (self.games > 1 and matches({}))
            or (self.games_since > 1 and matches(self.at_last_total))
        )
        if found:
            self.at_last_total, self.games_since = dict(self.whole), 0
        return found


def _zero_means_absent(sheet: Sheet, players: int) -> bool:
    """Some sheets fill every cell, with 0 for whoever sat out."""
    indexes = sheet.indexes[Role.BALANCE] or sheet.indexes[Role.RESULT]
    rows = [[parse_number(row.at(index)) for index in indexes] for row in sheet.table.rows[:200]]
    padded = sum(None not in row and 0 < sum(map(bool, row)) <= 4 for row in rows)
    if players <= 4 or padded <= 0.7 * len(rows):
        return False
    sheet.warn("zero_is_absent", _("A 0 is read as “did not play”, since no cell is left blank."))
    return True


def _new_players(
    row: Row, players: list[tuple[str, list[int | None]]]
) -> list[tuple[str, list[int | None]]] | None:
    """A sheet kept in blocks has a new row of names over each."""
    if any(kind_of(cell) is Kind.NUMBER for cell in row.cells):
        return None
    named = [
        (row.at(next(i for i in indexes if i is not None)), indexes) for _n, indexes in players
    ]
    names = [name for name, _indexes in named if name]
    return named if len(set(names)) == len(names) > 2 else None


def read_row_per_result(sheet: Sheet, *, seated: bool) -> Iterator[ReadGame]:
    indexes = [next(iter(sheet.indexes[role]), None) for role in _PERSONAL_ROLES]
    groups: dict[Heading, list[_Entry]] = defaultdict(list)
    for row, heading in sheet.rows():
        entry = _entry(row, indexes)
        if entry.name or entry.has_figures:
            groups[heading].append(entry)
    for heading, entries in groups.items():
        for table in _tables(entries, labelled=any(heading.game)):
            yield from _game(sheet, heading, table, seated=seated)


def _tables(entries: list[_Entry], *, labelled: bool) -> Iterator[list[_Entry]]:
    """Rows that share a date, and nothing that numbers their games, are taken a table at a time."""
    most = max(Counter(entry.name for entry in entries).values())
    if len(entries) <= 5 or (labelled and most == 1 and len(entries) % 4 and len(entries) % 3):
        yield entries
        return
    threes = len(entries) % 3 == 0 and (len(entries) % 4 or _sum_alike(entries, 3))
    size = 3 if threes and not _sum_alike(entries, 4) else 4
    for start in range(0, len(entries), size):
        yield entries[start : start + size]


def _sum_alike(entries: list[_Entry], size: int) -> bool:
    figures = [parse_number(entry.balance or entry.result) or 0 for entry in entries[: size * 3]]
    return (
        len({sum(figures[n : n + size]) for n in range(0, len(figures) - size + 1, size)})
        == 1
        < len(figures) // size
    )


def _game(
    sheet: Sheet, heading: Heading, entries: list[_Entry], *, seated: bool
) -> Iterator[ReadGame]:
    """The game, unless it has to be set aside."""
    line = entries[0].row.line
    try:
        sheet.require_finished(entries[0].row)
        seats = [sheet.seat(entry.seat) for entry in entries]
        if None not in seats and len(set(seats)) == len(seats):
            entries, seated = sorted(entries, key=lambda e: sheet.seat(e.seat) or 0), True
        final = _for_all(entries, (sheet.whole_number(entry.balance) for entry in entries))
        results = _for_all(entries, (sheet.number(entry.result) for entry in entries))
        check_names([entry.name for entry in entries])
        date, time = sheet.when(heading.date)
        places = _places(sheet, entries, final, results)
    except BadRowError as error:
        sheet.put_aside(line, error)
        return
    yield ReadGame(
        players=tuple(entry.name for entry in entries),
        places=places,
        final=final,
        results=results,
        seated=seated,
        date=date,
        time=time,
        label=" ".join(heading.game).strip(),
        season=heading.season,
        sheet=sheet.name,
        line=line,
    )


def _for_all(entries: list[_Entry], figures: Iterable[T | None]) -> tuple[T, ...] | None:
    """A kind of figure is given for every player, or for none."""
    listed = list(figures)
    given = tuple(figure for figure in listed if figure is not None)
    if 0 < len(given) < len(listed):
        name = entries[listed.index(None)].name
        raise BadRowError("no_score", _("%(name)s has no score.") % {"name": name[:100]})
    return given or None


def _places(
    sheet: Sheet,
    entries: list[_Entry],
    final: tuple[int, ...] | None,
    results: tuple[Fraction, ...] | None,
) -> tuple[int, ...]:
    """The scores decide. The sheet's own places only break their ties."""
    written = [sheet.place(entry.place) for entry in entries]
    scores = final or results
    if scores is None:
        if None in written or sheet.indexes[Role.BALANCE] or sheet.indexes[Role.RESULT]:
            raise BadRowError("no_score", _("The game has no scores."))
        return places_by([-(place or 0) for place in written])
    places = places_by(scores)
    if len(set(places)) < len(places):
        stated = None not in written and (
            results is None or final is None or sheet.indexes[Role.PLACE]
        )
        breaker = [-(place or 0) for place in written] if stated else results or scores
        places = places_by(list(zip(scores, breaker, strict=True)))
    for entry, stated_place, place, score in zip(entries, written, places, scores, strict=True):
        if stated_place not in (None, place) and scores.count(score) == 1:
            message = _("%(name)s is given place %(stated)d, but the scores say %(place)d.")
            values = {"name": entry.name, "stated": stated_place, "place": place}
            sheet.warn("wrong_place", message % values, entry.row.line)
    return places
