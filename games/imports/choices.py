"""Everything that is guessed about a sheet, in the form in which an organiser corrects it."""

from collections import Counter
from typing import Literal

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict, Field

DecimalMark = Literal[".", ","]


class Role(TextChoices):
    IGNORED = "ignored", _("Not imported")
    DATE = "date", _("Date")
    GAME = "game", _("Game, round or table")
    SEASON = "season", _("Season")
    STATUS = "status", _("Finished or not")
    NAME = "name", _("Player's name")
    BALANCE = "balance", _("Closing balance")
    RESULT = "result", _("Result")
    PLACE = "place", _("Place")
    SEAT = "seat", _("Seat")
    DEAL = "deal", _("Deal number")
    WINNER = "winner", _("Winner")
    DISCARDER = "discarder", _("Discarder")
    HAND_VALUE = "hand_value", _("Value of the hand")
    CHANGE = "change", _("Points won or lost in the deal")
    PENALTY = "penalty", _("Penalty")


class Layout(TextChoices):
    COLUMN_PER_PLAYER = "column_per_player", _("A row per game, a column per player")
    ROW_PER_GAME = "row_per_game", _("A row per game, with names and scores")
    ROW_PER_RESULT = "row_per_result", _("A row per player per game")
    ROW_PER_DEAL = "row_per_deal", _("A row per deal")


class DateOrder(TextChoices):
    DAY_FIRST = "dmy", _("Day, month, year")
    MONTH_FIRST = "mdy", _("Month, day, year")
    YEAR_FIRST = "ymd", _("Year, month, day")


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Column(_Frozen):
    """What one column means. A sheet's columns are listed from left to right."""

    role: Role = Role.IGNORED
    # Joins a name to its figures where a row has several names. Left out, they pair up in order.
    slot: int | None = Field(default=None, ge=0)
    # Whose figures these are, where no column holds names. Left out, the header is the name.
    player: str = ""


class SheetChoices(_Frozen):
    """Corrections to one worksheet. Whatever is left out is guessed."""

    skip: bool = False
    header_line: int | None = Field(default=None, ge=0)  # 0: there is no header.
    transposed: bool | None = None  # Players run down the side, and games across.
    columns: tuple[Column, ...] | None = None
    seated: bool | None = None  # The players stand in seat order, East first.
    accepted_lines: frozenset[int] = frozenset()


class Choices(_Frozen):
    """The organiser's answers and corrections for one file. It round-trips as JSON."""

    encoding: str | None = None
    separator: str | None = Field(default=None, pattern=r'^[^"\r\n]$')
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    year: int | None = Field(default=None, ge=1900, le=2999)  # For dates written without one.
    sheets: dict[str, SheetChoices] = {}  # By worksheet name. "" is a text file, or any other.

    def accepting(self, sheet: str, line: int) -> "Choices":
        """The same, with a doubtful line imported as it stands."""
        chosen = self.sheets.get(sheet, SheetChoices())
        chosen = chosen.model_copy(update={"accepted_lines": chosen.accepted_lines | {line}})
        return self.model_copy(update={"sheets": self.sheets | {sheet: chosen}})


def layout_of(columns: tuple[Column, ...]) -> Layout:
    """The layout follows from the columns, so correcting them corrects it too."""
    roles = [column.role for column in columns]
    if Role.CHANGE in roles:
        return Layout.ROW_PER_DEAL
    names = roles.count(Role.NAME)
    if names == 0:
        return Layout.COLUMN_PER_PLAYER
    return Layout.ROW_PER_RESULT if names == 1 else Layout.ROW_PER_GAME


def completed(columns: tuple[Column, ...], headers: tuple[str, ...]) -> tuple[Column, ...]:
    """One column for each header, with the slots and players that a correction left out."""
    columns = (columns + (Column(),) * len(headers))[: len(headers)]
    has_names = layout_of(columns) in (Layout.ROW_PER_GAME, Layout.ROW_PER_RESULT)
    seen: Counter[Role] = Counter()
    complete = []
    for column, header in zip(columns, headers, strict=True):
        if has_names:
            slot = seen[column.role] if column.slot is None else column.slot
            complete.append(Column(role=column.role, slot=slot))
        else:
            complete.append(Column(role=column.role, player=column.player or header))
        seen[column.role] += 1
    return tuple(complete)
