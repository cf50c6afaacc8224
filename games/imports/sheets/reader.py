"""From a sheet's cells to its games."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.imports.choices import (
    Choices,
    Column,
    DateOrder,
    DecimalMark,
    Layout,
    Role,
    SheetChoices,
    completed,
    layout_of,
)
from games.imports.reading import (
    Notice,
    Question,
    ReadGame,
    Reading,
    SheetGuess,
    UnreadableFileError,
    with_keys,
)
from games.imports.sheets import checks, names, totals
from games.imports.sheets.cells import Sheet
from games.imports.sheets.columns import guess_columns
from games.imports.sheets.dates import parse_date, possible_orders
from games.imports.sheets.deals import read_row_per_deal
from games.imports.sheets.grid import Row, text_rows, workbook_rows
from games.imports.sheets.numbers import guess_decimal_mark, parse_number
from games.imports.sheets.table import Table, find_table
from games.imports.sheets.vocabulary import Term

_FIGURES = {Role.BALANCE, Role.RESULT, Role.CHANGE, Role.PENALTY, Role.HAND_VALUE}


def read_text(text: str, encoding: str, choices: Choices) -> Reading:
    rows, separator = text_rows(text, choices.separator)
    reading = replace(_read({"": rows}, choices, separator), encoding=encoding, separator=separator)
    if choices.encoding or encoding.startswith("utf"):
        return reading
    message = _(
        "The file was read as %(encoding)s. If the names look wrong, choose another encoding."
    )
    guessed = Notice(code="encoding_guessed", message=message % {"encoding": encoding})
    return replace(reading, warnings=(guessed, *reading.warnings))


def read_workbook(data: bytes, choices: Choices) -> Reading:
    return _read(workbook_rows(data), choices, None)


def _read(sheets: dict[str, list[Row]], choices: Choices, separator: str | None) -> Reading:
    if not any(sheets.values()):
        raise UnreadableFileError("empty", _("The file is empty."))
    parts = [_read_sheet(name, rows, choices, separator) for name, rows in sheets.items() if rows]
    if not any(part.sheets[0].first_rows for part in parts):
        raise UnreadableFileError("no_games", _("The file has no rows of scores."))
    warnings = [notice for part in parts for notice in part.warnings]
    merged = sorted((game for part in parts for game in part.games), key=checks.moment)
    games = with_keys(names.with_one_spelling(names.with_identities(merged, warnings), warnings))
    warnings += checks.repeats(games)
    lookalikes = names.lookalikes(games)
    for group in lookalikes:
        message = _("These may be one player, but are kept apart unless merged: %(names)s.")
        warnings.append(Notice(code="lookalikes", message=message % {"names": ", ".join(group)}))
    questions = {question.choice: question for part in parts for question in part.questions}
    return Reading(
        games=games,
        set_aside=tuple(notice for part in parts for notice in part.set_aside),
        warnings=tuple(warnings),
        questions=tuple(questions.values()),
        lookalikes=lookalikes,
        sheets=tuple(part.sheets[0] for part in parts),
    )


def _read_sheet(name: str, rows: list[Row], choices: Choices, separator: str | None) -> Reading:
    chosen = choices.sheets.get(name) or choices.sheets.get("") or SheetChoices()
    table = find_table(rows, chosen)
    questions: list[Question] = []
    if chosen.columns is None:
        cells = (cell for sample in table.samples for cell in sample.values)
        mark = choices.decimal_mark or guess_decimal_mark(cells, separator)[0]
        columns = guess_columns(table.samples, mark)
    else:
        columns = completed(chosen.columns, table.headers)
    mark = choices.decimal_mark or _decimal_mark(table, columns, separator, questions)
    order = _date_order(table, columns, choices, questions)
    sheet = Sheet(
        name=name,
        table=table,
        columns=columns,
        mark=mark,
        date_order=order or DateOrder.YEAR_FIRST,
        year=choices.year or 2000,
        accepted=chosen.accepted_lines,
    )
    seated = _in_seat_order(sheet) if chosen.seated is None else chosen.seated
    games = [] if chosen.skip else _games(sheet, seated)
    guess = SheetGuess(
        name=name,
        header_line=table.header_line,
        transposed=table.transposed,
        headers=table.headers,
        first_rows=tuple(row.cells for row in table.rows[:5]),
        columns=columns,
        layout=layout_of(columns),
        seated=seated,
        date_order=order,
        decimal_mark=mark,
    )
    return Reading(
        games=tuple(checks.oldest_first(games)),
        set_aside=tuple(sorted(sheet.set_aside, key=lambda notice: notice.line or 0)),
        warnings=tuple(sheet.warnings),
        questions=tuple(questions) if games or sheet.set_aside else (),
        sheets=(guess,),
    )


def _games(sheet: Sheet, seated: bool) -> list[ReadGame]:
    layout = layout_of(sheet.columns)
    ranked = _slots(sheet) == {"place"}
    roles = {column.role for column in sheet.columns}
    if not (ranked or roles & {Role.BALANCE, Role.RESULT, Role.PLACE, Role.CHANGE}) or (
        layout == Layout.ROW_PER_RESULT and _is_standings(sheet)
    ):
        message = _("No games with players and scores were recognised. Say what the columns hold.")
        sheet.warn("unknown_layout", message)
        return []
    for row in sheet.table.above:
        if sum(parse_number(cell) is not None for cell in row.cells) > 1:
            message = _("This row stands above the table, and is not imported.")
            sheet.warn("above_table", message, row.line)
    if sheet.table.transposed:
        message = _("The games run across this sheet, so each line number counts its columns.")
        sheet.warn("transposed", message)
    games: Iterable[ReadGame]
    match layout:
        case Layout.ROW_PER_DEAL:
            return list(read_row_per_deal(sheet, seated=seated))
        case Layout.ROW_PER_GAME:
            games = totals.read_row_per_game(sheet, seated=seated, ranked=ranked)
        case Layout.ROW_PER_RESULT:
            games = totals.read_row_per_result(sheet, seated=seated)
        case _:
            games = totals.read_column_per_player(sheet, seated=seated)
    return checks.with_right_sums(sheet, list(games))


def _is_standings(sheet: Sheet) -> bool:
    """A list of players and their points, with nothing that divides it into games."""
    names = [sheet.cell(row, Role.NAME) for row in sheet.table.rows]
    divided = sheet.indexes[Role.DATE] or sheet.indexes[Role.GAME]
    return not divided and len(set(names)) == len(names) and (len(names) > 4 or bool(sheet.name))


def _slots(sheet: Sheet) -> set[str]:
    """What the headers of the name columns count: winds, places or plain numbers."""
    headers = [sheet.table.samples[index].header for index in sheet.indexes[Role.NAME]]
    return {
        "place"
        if header.term in (Term.PLACE, Term.WINNER)
        else header.slot[0]
        if header.slot
        else ""
        for header in headers
    }


def _in_seat_order(sheet: Sheet) -> bool:
    layout, slots = layout_of(sheet.columns), _slots(sheet)
    if layout == Layout.ROW_PER_DEAL or slots == {"wind"}:
        return True
    if layout != Layout.ROW_PER_GAME or "place" in slots or sheet.indexes[Role.SEAT]:
        return False
    # Names that are not sorted by score are taken to stand as the players sat.
    indexes = sheet.indexes[Role.BALANCE] or sheet.indexes[Role.RESULT]
    rows = [
        [number for index in indexes if (number := parse_number(row.at(index))) is not None]
        for row in sheet.table.rows[:200]
    ]
    return sum(row != sorted(row, reverse=True) for row in rows) > len(rows) / 3


def _texts(table: Table, columns: tuple[Column, ...], roles: set[Role]) -> Iterable[str]:
    indexes = [index for index, column in enumerate(columns) if column.role in roles]
    return dict.fromkeys(row.at(index) for row in table.rows for index in indexes)


def _decimal_mark(
    table: Table, columns: tuple[Column, ...], separator: str | None, questions: list[Question]
) -> DecimalMark:
    mark, example = guess_decimal_mark(_texts(table, columns, _FIGURES), separator)
    if example:
        message = _("Is the mark in “%(text)s” a decimal mark, or does it separate thousands?")
        answers = ((".", _("Decimals follow a point")), (",", _("Decimals follow a comma")))
        questions.append(
            Question(choice="decimal_mark", message=message % {"text": example}, answers=answers)
        )
    return mark


def _date_order(
    table: Table, columns: tuple[Column, ...], choices: Choices, questions: list[Question]
) -> DateOrder | None:
    texts = [*_texts(table, columns, {Role.DATE})]
    headings = [row for row in table.rows if not any(row.cells[:-1])]
    headings += [] if texts else table.above
    texts += [row.cells[-1] for row in headings if parse_number(row.cells[-1]) is None]
    dates = {text: date for text in texts if (date := parse_date(text))}
    yearless = next((text for text, date in dates.items() if len(date.parts) == 2), None)
    if yearless and not choices.year:
        message = _("Dates such as “%(text)s” have no year. Which year is it?")
        questions.append(Question(choice="year", message=message % {"text": yearless}))
    orders = possible_orders(dates.values())
    if len(orders) > 1 and not choices.date_order:
        text, date = next(
            (text, date)
            for text, date in dates.items()
            if date.read(orders[0]) != date.read(orders[1])
        )
        answers = tuple(
            (
                order.value,
                date_format(day, "j F Y" if len(date.parts) == 3 else "j F")
                if day
                else str(order.label),
            )
            for order in orders
            for day in [date.read(order)]
        )
        message = _("The dates can be read in more than one order. Which day is “%(text)s”?")
        questions.append(
            Question(choice="date_order", message=message % {"text": text}, answers=answers)
        )
    return choices.date_order or next(iter(orders), None)
