"""The cells of a CSV file or a workbook, as tidy text."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.imports import limits
from games.imports.reading import UnreadableFileError
from games.imports.sheets.archive import CheckedArchive
from games.imports.sheets.numbers import parse_number

SEPARATORS = ("\t", ";", ",", "|", "\uff0c", " ")
_SPREADSHEET_ROWS = 2**20  # A saved sheet may be padded with empty rows up to this.
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*[\r\n]', re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
_RULE = re.compile(r"```\w*|:?[-=]{3,}:?")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def at(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


class _Tidier(dict[str, str]):
    """Tidies each distinct text once, so that a long sheet shares its strings."""

    rows = 0
    cells = 0

    def __missing__(self, text: str) -> str:
        tidy = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
        if tidy.startswith('="') and tidy.endswith('"'):  # How exports keep a leading zero.
            tidy = tidy[2:-1]
        if _RULE.fullmatch(tidy):
            tidy = ""
        if len(self) < 200_000:
            self[text] = tidy
        return tidy

    def filled_rows(self, records: Iterable[tuple[int, list[str]]]) -> list[Row]:
        rows = []
        for line, record in records:
            cells = [self[text] for text in record]
            while cells and not cells[-1]:
                cells.pop()
            self.rows += bool(cells)
            self.cells += len(record) or 1
            if self.rows > limits.MAX_ROWS:
                raise _too_large(_("The file has more than the limit of 500,000 rows."))
            check_size(columns=len(cells), cells=self.cells)
            if cells:
                rows.append(Row(line, tuple(cells)))
        return rows


def check_size(*, columns: int, cells: int) -> None:
    if columns > limits.MAX_COLUMNS or cells > limits.MAX_CELLS:
        raise _too_large(
            _("The file has more than the limit of 16,384 columns or 25 million cells.")
        )


def _too_large(message: str) -> UnreadableFileError:
    return UnreadableFileError("too_large", message)


def text_rows(text: str, separator: str | None) -> tuple[list[Row], str]:
    """The rows that are not empty, and the separator that they were split at."""
    if declared := _DECLARED_SEPARATOR.match(text):
        separator = separator or declared[1]
        text = text[declared.end() - 1 :]
    separator = separator or max(SEPARATORS, key=lambda each: _fit(text[:100_000], each))
    return _Tidier().filled_rows(_records(text, separator)), separator


def _lines(text: str) -> Iterator[str]:
    """Refuses early what would take long, or much memory, to find empty."""
    for count, match in enumerate(re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)):
        if count > _SPREADSHEET_ROWS:
            raise _too_large(_("The file has more than the limit of 500,000 rows."))
        if match.end() - match.start() > limits.MEGABYTE:
            raise csv.Error
        yield match[0]


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if reader.line_num > line and _swallows_rows(record, separator):
                raise csv.Error
            yield line, record
            line = reader.line_num + 1
    except csv.Error:
        raise UnreadableFileError(
            "broken",
            _("Line %(line)d has a quotation mark that is never closed, or is far too long.")
            % {"line": line},
        ) from None


def _swallows_rows(record: list[str], separator: str) -> bool:
    """A note may run over several lines, but not over lines that are rows of figures."""
    return any(
        sum(parse_number(part.strip()) is not None for part in line.split(separator)) >= 2
        for cell in record
        for line in cell.splitlines()[1:]
    )


def _fit(sample: str, separator: str) -> float:
    """How well a separator cuts the text into rows of one width, with numbers in them."""
    try:
        reader = csv.reader(io.StringIO(sample, None), delimiter=separator, skipinitialspace=True)
        rows = [row for row in islice(reader, 200) if len(row) > 1]
    except csv.Error:
        return 0
    if not rows:
        return 0
    cells = [cell for row in rows for cell in row[:100]]
    unsplit = sum("\t" in cell or ";" in cell for cell in cells)
    numbers = sum(parse_number(cell.strip()) is not None for cell in cells)
    regular = Counter(map(len, rows)).most_common(1)[0][1]
    weight = 0.2 if separator == " " else 1
    return weight * (len(rows) + regular) * (1 if numbers else 0.1) * (1 - unsplit / len(cells))


def workbook_rows(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible worksheet. A formula gives the value that was saved with it."""
    from openpyxl.reader.excel import ExcelReader  # Slow to import, and only workbooks need it.

    tidier = _Tidier()
    try:
        archive = CheckedArchive(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise _too_large(_("Unpacked, the file is larger than the limit of 200 MB."))
        with warnings.catch_warnings(action="ignore"):  # About styles and other things not read.
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader.archive = archive
            reader.read()
            sheets = {}
            for sheet in reader.wb.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # They are often wrong.
                    values = islice(sheet.iter_rows(values_only=True), _SPREADSHEET_ROWS)
                    texts = ([_cell_text(value) for value in row] for row in values)
                    sheets[sheet.title] = tidier.filled_rows(enumerate(texts, 1))
            return sheets
    except UnreadableFileError:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise UnreadableFileError(
            "broken", _("The file is damaged, or is not an xlsx workbook. Save it as xlsx or CSV.")
        ) from error


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, float):
        text = f"{value:.9f}".rstrip("0").rstrip(".")
        return f"{text}0" if text[-4:-3] == "." else text  # 1.125 must not pass for 1,125.
    return str(value)
