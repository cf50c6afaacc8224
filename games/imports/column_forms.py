"""Correcting how one worksheet was read."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from openpyxl.utils import get_column_letter

from games.imports import limits
from games.imports.choices import Choices, Column, DateOrder, Role, SheetChoices
from games.imports.forms import year_field
from games.imports.reading import Reading, SheetGuess
from players.names import NAME_LIMIT

COLUMNS_SHOWN = 500

ENCODING_NAMES = {
    "utf-8": _("Unicode (UTF-8)"),
    "utf-16": _("Unicode (UTF-16)"),
    "cp1252": _("Western European (Windows)"),
    "mac_roman": _("Western European (Mac)"),
    "cp1250": _("Central European (Windows)"),
    "cp1251": _("Cyrillic (Windows)"),
    "koi8_r": _("Cyrillic (KOI8-R)"),
    "cp932": _("Japanese (Shift JIS)"),
    "euc_jp": _("Japanese (EUC-JP)"),
    "gb18030": _("Simplified Chinese (GB 18030)"),
    "cp950": _("Traditional Chinese (Big5)"),
    "cp949": _("Korean"),
}
_SEPARATORS = {",": _("Comma"), ";": _("Semicolon"), "\t": _("Tab"), "|": _("Vertical bar")}
_MARKS = {".": _("A point: 12.5"), ",": _("A comma: 12,5")}

_OF_THE_FILE = ("encoding", "separator", "date_order", "decimal_mark", "year")
_MOVES_COLUMNS = {"encoding", "separator", "header_line", "transposed"}
_PLAYERS_OWN = {Role.BALANCE, Role.RESULT, Role.PLACE, Role.SEAT, Role.CHANGE, Role.PENALTY}


class ColumnRow(NamedTuple):
    role: forms.BoundField
    player: forms.BoundField | None


def _optional(label: Any, choices: Iterable[tuple[str, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", _("Automatic")), *choices])


class SheetForm(forms.Form):
    seated = forms.BooleanField(label=_("Players stand in seat order, East first"), required=False)
    transposed = forms.BooleanField(label=_("Each column is a game"), required=False)
    skip = forms.BooleanField(label=_("Leave this sheet out"), required=False)
    date_order = _optional(_("Order of dates"), DateOrder.choices)
    year = year_field(label=_("Year, where dates have none"), required=False)
    decimal_mark = _optional(_("Decimal mark"), _MARKS.items())
    header_line = forms.IntegerField(
        label=_("Line of the header"),
        min_value=0,
        max_value=limits.MAX_ROWS,
        help_text=_("0 if there is none."),
    )
    encoding = _optional(_("Encoding"), ENCODING_NAMES.items())
    separator = _optional(_("Between cells"), _SEPARATORS.items())

    def __init__(
        self, data: QueryDict | None, *, reading: Reading, guess: SheetGuess, choices: Choices
    ) -> None:
        self._guess, self._choices = guess, choices
        self._sheet = choices.sheets.get(guess.name, SheetChoices())
        initial = choices.model_dump(mode="json", include=set(_OF_THE_FILE))
        initial |= {name: getattr(guess, name) for name in ("seated", "transposed", "header_line")}
        super().__init__(data, initial=initial | {"skip": self._sheet.skip})
        if reading.encoding is None:
            del self.fields["encoding"], self.fields["separator"]
        else:
            name = ENCODING_NAMES.get(reading.encoding, reading.encoding)
            advice = _("Read as %(encoding)s. Choose another if the names look wrong.")
            self.fields["encoding"].help_text = advice % {"encoding": name}
        self.settings = [self[name] for name in self.fields]
        self.columns = list(self._add_columns())

    def _add_columns(self) -> Iterator[ColumnRow]:
        guess = self._guess
        for index, column in enumerate(guess.columns[:COLUMNS_SHOWN]):
            cells = [row[index] for row in guess.first_rows if index < len(row) and row[index]]
            letter = _("Column %(letter)s") % {"letter": get_column_letter(index + 1)}
            title = guess.headers[index][:NAME_LIMIT] or letter
            self.fields[f"role_{index}"] = forms.ChoiceField(
                label=title,
                choices=Role.choices,
                initial=column.role.value,
                help_text=" · ".join(cell[:30] for cell in cells[:3]) or _("Starts empty"),
            )
            # Where no column holds names, the header says whose figures these are, or fails to.
            is_own = column.role in _PLAYERS_OWN and column.slot is None
            is_unclear = is_own and column.player != title
            player = self._add_player(index, column, title) if is_unclear else None
            yield ColumnRow(self[f"role_{index}"], player)

    def _add_player(self, index: int, column: Column, title: str) -> forms.BoundField:
        self.fields[f"player_{index}"] = forms.CharField(
            label=_("Player of “%(column)s”") % {"column": title},
            initial=column.player,
            required=False,
            max_length=NAME_LIMIT,
        )
        return self[f"player_{index}"]

    @property
    def moves_columns(self) -> bool:
        """Then the columns on the page are no longer the sheet's, and are guessed afresh."""
        return not _MOVES_COLUMNS.isdisjoint(self.changed_data)

    def choices(self) -> Choices:
        """Whatever was left alone is still guessed."""
        given, changed = self.cleaned_data, set(self.changed_data)
        sheet = {name: given[name] for name in changed & SheetChoices.model_fields.keys()}
        if self.moves_columns:
            sheet |= {"columns": None, "accepted_lines": frozenset()}
        elif any(name.startswith(("role_", "player_")) for name in changed):
            sheet["columns"] = tuple(
                Column(
                    role=given.get(f"role_{index}", column.role),
                    player=given.get(f"player_{index}", column.player),
                )
                for index, column in enumerate(self._guess.columns)
            )
        sheets = self._choices.sheets | {self._guess.name: self._sheet.model_copy(update=sheet)}
        return Choices(sheets=sheets, **{name: given.get(name) or None for name in _OF_THE_FILE})
