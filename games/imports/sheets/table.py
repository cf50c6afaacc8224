"""Finding the table among a sheet's rows, and what kind of cells each column holds."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from statistics import median

from games.imports.choices import SheetChoices
from games.imports.sheets.dates import parse_date
from games.imports.sheets.grid import Row, check_size
from games.imports.sheets.headers import Header, fold, is_totals_label, parse_header, parse_wind
from games.imports.sheets.numbers import parse_number
from games.imports.sheets.vocabulary import DATE_PART_WORDS, NOTHING, Term

_SAMPLE_ROWS = 400


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


def is_blank(text: str) -> bool:
    return text in NOTHING or text in ("N/A", "NA", "DNP")


@lru_cache(maxsize=16_384)
def kind_of(text: str) -> Kind:
    if is_blank(text):
        return Kind.EMPTY
    if parse_number(text) is not None:
        return Kind.NUMBER
    return Kind.DATE if parse_date(text) else Kind.TEXT


@dataclass(frozen=True, eq=False)
class Sample:
    """One column's header and some of its cells."""

    index: int
    header: Header
    cells: tuple[str, ...]

    @cached_property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if not is_blank(cell)]

    @cached_property
    def kind(self) -> Kind:
        kinds = Counter(map(kind_of, self.values))
        if not kinds:
            return Kind.EMPTY
        return max((Kind.NUMBER, Kind.DATE, Kind.TEXT), key=kinds.__getitem__)

    @cached_property
    def holds_winds(self) -> bool:
        return bool(self.values) and all(parse_wind(value) is not None for value in self.values)


@dataclass(frozen=True)
class Table:
    headers: tuple[str, ...]
    header_line: int  # 0 where there is no header.
    rows: list[Row]
    above: list[Row]  # Titles and the like.
    transposed: bool = False

    @cached_property
    def samples(self) -> list[Sample]:
        rows = self.rows
        if len(rows) > _SAMPLE_ROWS:  # Players join over the years, so look at both ends.
            rows = rows[: _SAMPLE_ROWS // 2] + rows[-_SAMPLE_ROWS // 2 :]
        rows = [row for row in rows if row.cells != self.headers and not is_totals_row(row)]
        return [
            Sample(index, parse_header(header), tuple(row.at(index) for row in rows))
            for index, header in enumerate(self.headers)
        ]


def is_totals_row(row: Row) -> bool:
    """Its first words say so, and it has nothing else but figures."""
    texts = (cell for cell in row.cells if kind_of(cell) is Kind.TEXT)
    label = next(texts, None)
    if label is None or not _is_totals_label(label) or next(texts, None) is not None:
        return False
    return any(kind_of(cell) is Kind.NUMBER for cell in row.cells[row.cells.index(label) :])


_is_totals_label = lru_cache(maxsize=4096)(is_totals_label)


def find_table(rows: list[Row], choices: SheetChoices) -> Table:
    if choices.header_line is None:
        table = _split(rows)
    else:
        header = next((row.cells for row in rows if row.line == choices.header_line), ())
        body = [row for row in rows if row.line > choices.header_line]
        table = Table(_padded(header, body), choices.header_line, body, [])
    transposed = _games_run_across(table) if choices.transposed is None else choices.transposed
    return _transpose(table) if transposed else _with_whole_dates(table)


def _with_whole_dates(table: Table) -> Table:
    """Columns for the year, month and day are joined into one more, at the right."""
    parts = [
        next((i for i, header in enumerate(table.headers) if fold(header) in words.split()), None)
        for words in DATE_PART_WORDS
    ]
    if None in parts:
        return table
    rows, date = [], ["", "", ""]
    for row in table.rows:
        date = [row.at(index) or above for index, above in zip(parts, date, strict=True)]
        whole = "/".join(date) if any(map(row.at, parts)) else ""
        rows.append(Row(row.line, (*map(row.at, range(len(table.headers))), whole)))
    return replace(table, headers=(*table.headers, "Date"), rows=rows)


def _padded(header: tuple[str, ...], rows: list[Row]) -> tuple[str, ...]:
    width = max((len(row.cells) for row in rows), default=0)
    check_size(columns=width, cells=max(width, len(header)) * len(rows))
    return header + ("",) * (width - len(header))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _figures(row: Row) -> int:
    """How many numbers and dates a row has, unless they only label columns."""
    kinds = [kind_of(cell) for cell in row.cells]
    numbers = [cell for cell, kind in zip(row.cells, kinds, strict=True) if kind is Kind.NUMBER]
    texts = [cell for cell, kind in zip(row.cells, kinds, strict=True) if kind is Kind.TEXT]
    dates = kinds.count(Kind.DATE)
    if not dates and all(parse_header(text).is_known for text in texts):
        counts_up = len(numbers) > 2 and all(
            parse_number(cell) == n for n, cell in enumerate(numbers, 1)
        )
        if counts_up or any(cell.endswith(("位", "着")) for cell in numbers):
            return 0
    return 0 if dates > 2 and not numbers else len(numbers) + dates


def _split(rows: list[Row]) -> Table:
    start = rows[:60]
    with_figures = [row for row in start if _figures(row) and _filled(row) > 1]
    if not with_figures:
        return Table((), 0, [], rows)
    later = with_figures[len(with_figures) // 2 :]
    least_filled = max(2, 0.6 * median(map(_filled, later)))
    least_figures = 0.5 * median(map(_figures, later))
    first = next(
        (
            position
            for position, row in enumerate(start)
            if _filled(row) >= least_filled
            and _figures(row) >= least_figures
            and not is_totals_row(row)
        ),
        0,
    )
    labelled = [p for p in range(first) if _filled(rows[p]) > 1 and not _figures(rows[p])]
    wide = [p for p in labelled if _filled(rows[p]) >= least_filled]
    if not wide:
        return Table(_padded((), rows[first:]), 0, rows[first:], rows[:first])
    top = bottom = wide[-1]
    if bottom + 1 in labelled:
        bottom += 1
    elif top - 1 in labelled and _continues(rows[top - 1], rows[top]):
        top -= 1
    header = rows[top].cells if top == bottom else _joined(rows[top], rows[bottom])
    body = rows[bottom + 1 :]
    return Table(_padded(header, body), rows[bottom].line, body, rows[:top])


def _continues(upper: Row, lower: Row) -> bool:
    """The lower row cannot be a header alone: it repeats itself, or has gaps that are filled."""
    labels = [cell for cell in lower.cells if cell]
    gaps = any(cell and not lower.at(index) for index, cell in enumerate(upper.cells))
    return len(upper.cells) > len(lower.cells) / 2 and (gaps or len(set(labels)) < len(labels))


def _joined(upper: Row, lower: Row) -> tuple[str, ...]:
    """A merged cell above stands over every labelled column up to the next one."""
    headers, group = [], ""
    for index in range(max(len(upper.cells), len(lower.cells))):
        label = "" if is_blank(lower.at(index)) else lower.at(index)
        group = upper.at(index) or (group if label else "")
        headers.append(f"{group} {label}".strip())
    return tuple(headers)


def _labels_a_game(header: Header) -> bool:
    numbered = header.slot is not None and header.slot[0] == "number"
    return kind_of(header.text) is Kind.DATE or (
        numbered and header.term in (None, Term.GAME, Term.NUMBER) and len(header.rest) < 2
    )


def _games_run_across(table: Table) -> bool:
    texts = [sample for sample in table.samples if sample.kind is Kind.TEXT]
    numbers = [sample for sample in table.samples if sample.kind is Kind.NUMBER]
    games = [sample for sample in numbers if _labels_a_game(sample.header)]
    if len(texts) != 1 or len(games) < max(2, len(numbers) / 2):
        return False
    names = texts[0].values
    return len(set(names)) == len(names) == len(texts[0].cells) and texts[0].index < games[0].index


def _transpose(table: Table) -> Table:
    """Each game's column becomes a row, and the column's number stands in for its line."""
    names = next((sample.index for sample in table.samples if sample.kind is Kind.TEXT), 0)
    players = [row for row in table.rows if not is_totals_row(row)]
    check_size(columns=len(players), cells=len(players) * len(table.headers))
    rows = [
        Row(index + 1, (header, *(row.at(index) for row in players)))
        for index, header in enumerate(table.headers)
        if index > names and not parse_header(header).means(Term.TOTAL, Term.PLACE, Term.OTHER)
    ]
    dated = any(kind_of(row.cells[0]) is Kind.DATE for row in rows)
    headers = ("Date" if dated else "Game", *(row.at(names) for row in players))
    return Table(headers, table.header_line, rows, table.above, transposed=True)
