"""Reading one row's cells by the roles of their columns."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from django.utils.translation import gettext as _

from games.imports import limits
from games.imports.choices import Column, DateOrder, DecimalMark, Role
from games.imports.reading import Notice
from games.imports.sheets.dates import parse_date
from games.imports.sheets.grid import Row
from games.imports.sheets.headers import parse_header, parse_wind
from games.imports.sheets.numbers import parse_number
from games.imports.sheets.table import Kind, Table, is_blank, is_totals_row, kind_of
from games.imports.sheets.vocabulary import FINISHED, UNFINISHED, Term
from players.errors import Refused
from players.names import NAME_LIMIT, clean_name, name_key

_name_key = lru_cache(maxsize=4096)(name_key)


class BadRowError(Exception):
    def __init__(self, code: str, message: str, *, acceptable: bool = False) -> None:
        super().__init__(message)
        self.code, self.message, self.acceptable = code, message, acceptable


@dataclass(frozen=True, slots=True)
class Heading:
    """What a row says about its game, as text. Rows with equal headings belong together."""

    date: str
    game: tuple[str, ...]
    season: str


@dataclass(kw_only=True)
class Sheet:
    """A table, how to read it, and what there is to say about it so far."""

    name: str
    table: Table
    columns: tuple[Column, ...]
    mark: DecimalMark
    date_order: DateOrder
    year: int
    accepted: frozenset[int]
    set_aside: list[Notice] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.indexes: dict[Role, list[int]] = defaultdict(list)
        for index, column in enumerate(self.columns):
            self.indexes[column.role].append(index)
        self._says_finished = any(
            self.cell(row, Role.STATUS).casefold() in FINISHED for row in self.table.rows
        )

    def warn(self, code: str, message: str, line: int | None = None) -> None:
        self.warnings.append(Notice(code=code, message=message, line=line, sheet=self.name))

    def put_aside(self, line: int, error: BadRowError) -> None:
        self.set_aside.append(
            Notice(
                code=error.code,
                message=error.message,
                line=line,
                sheet=self.name,
                acceptable=error.acceptable,
            )
        )

    def skip_totals(self, row: Row) -> None:
        self.warn("totals_row", _("This row holds totals, and is not a game."), row.line)

    def cell(self, row: Row, role: Role) -> str:
        indexes = self.indexes[role]
        text = row.at(indexes[0]) if indexes else ""
        return "" if is_blank(text) else text

    def rows(self) -> Iterator[tuple[Row, Heading]]:
        """The rows with figures. A date or game that is written once holds for the rows below."""
        heading = Heading(self._date_in_title(), ("",) * len(self.indexes[Role.GAME]), "")
        headers = [header for header in self.table.headers if header]
        for row in self.table.rows:
            filled = [cell for cell in row.cells if cell]
            if filled == headers or all(map(is_blank, filled)):
                continue
            if is_totals_row(row):
                self.skip_totals(row)
                continue
            if len(filled) == 1 and kind_of(filled[0]) is Kind.DATE:
                heading = Heading(filled[0], heading.game, heading.season)
                continue
            if (
                len(filled) == 1
                and kind_of(filled[0]) is Kind.TEXT
                and not self.cell(row, Role.NAME)
            ):
                self.warn("text_row", _("This row holds only text, and is not a game."), row.line)
                continue
            game = zip(self.indexes[Role.GAME], heading.game, strict=True)
            heading = Heading(
                self.cell(row, Role.DATE) or heading.date,
                tuple(above if is_blank(row.at(index)) else row.at(index) for index, above in game),
                self.cell(row, Role.SEASON) or heading.season,
            )
            yield row, heading

    def _date_in_title(self) -> str:
        """A date above the table counts if it stands alone or is called the date."""
        for row in self.table.above:
            *labels, text = (part for cell in row.cells if cell for part in cell.split(": "))
            written = parse_date(text) if kind_of(text) is Kind.DATE else None
            named = all(parse_header(label).means(Term.DATE) for label in labels)
            if written and named and not self.indexes[Role.DATE]:
                message = _("The games are dated “%(text)s”, as this row says.")
                self.warn("date_in_title", message % {"text": text}, row.line)
                return text
        return ""

    def when(self, text: str) -> tuple[datetime.date | None, datetime.time | None]:
        if not text:
            return None, None
        written = parse_date(text)
        date = written and written.read(self.date_order, self.year)
        if not written or not date:
            message = _("“%(text)s” cannot be read as a date.")
            raise BadRowError("bad_date", message % {"text": text[:60]})
        return date, written.time

    def number(self, text: str) -> Fraction | None:
        if is_blank(text):
            return None
        number = parse_number(text, self.mark)
        if number is None:
            raise BadRowError("bad_number", _("“%(text)s” is not a number.") % {"text": text[:60]})
        if abs(number.numerator) > limits.MAX_POINTS * number.denominator:
            message = _("%(text)s is beyond the limit of 1,000,000,000 points.")
            raise BadRowError("bad_number", message % {"text": text})
        return number

    def whole_number(self, text: str) -> int | None:
        number = self.number(text)
        if number is not None and number.denominator != 1:
            raise BadRowError("bad_number", _("%(text)s is not a whole number.") % {"text": text})
        return None if number is None else number.numerator

    def place(self, text: str) -> int | None:
        slot = None if text.isdecimal() or not text else parse_header(text.rstrip("=.")).slot
        place = slot[1] + 1 if slot and slot[0] == "place" else self.number(text.strip("="))
        if place is not None and not 0 <= place <= limits.MAX_PLAYERS_IN_GAME:
            raise BadRowError("bad_number", _("%(text)s is not a place.") % {"text": text})
        return None if place is None else int(place)  # A tie for second may be written 2.5.

    def seat(self, text: str) -> int | None:
        if is_blank(text):
            return None
        wind = parse_wind(text)
        return self.whole_number(text) if wind is None else wind

    def require_finished(self, row: Row) -> None:
        status = self.cell(row, Role.STATUS)
        word = status.casefold()
        doubtful = word in UNFINISHED or (word and self._says_finished and word not in FINISHED)
        if doubtful and row.line not in self.accepted:
            message = _("The game is marked “%(status)s”, not as finished.")
            raise BadRowError("unfinished", message % {"status": status[:60]}, acceptable=True)


def check_names(names: list[str]) -> None:
    if not 2 <= len(names) <= limits.MAX_PLAYERS_IN_GAME:
        message = _("A game has 2 to 6 players, but this one has %(count)d.")
        raise BadRowError("player_count", message % {"count": len(names)})
    keys = [_name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if not name:
            raise BadRowError("no_name", _("A score has no player's name."))
        if fault := _fault_in(name):
            raise BadRowError("bad_name", fault)
        if keys.count(key) > 1:
            message = _("%(name)s is in this game twice.")
            raise BadRowError("repeated_name", message % {"name": name})


def _fault_in(name: str) -> str:
    if name.isalnum() and len(name) <= NAME_LIMIT:  # Nearly all are, and there may be millions.
        return ""
    try:
        clean_name(name)
    except Refused as refusal:
        return str(refusal.message)
    return ""
