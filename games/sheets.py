"""Rows as a CSV or xlsx download.

    return download(f"{club.name} standings", "xlsx", Sheet("Standings", ["Player", "Games"], rows))

Text stays text: it is never read as a formula. Numbers and dates stay what they are. Rows may
come from a generator, and are never all in memory. In a route, `<sheet:kind>` is csv or xlsx.
Offer xlsx first: a spreadsheet that is set to a decimal comma misreads CSV.
"""

import csv
import io
import re
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from django.http import StreamingHttpResponse
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils import timezone
from django.utils.http import content_disposition_header

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_CHUNK = 64 * 1024
_COLUMN_WIDTH, _WIDENED_COLUMNS = 16, 26
_EXCELS_FIRST_YEAR = 1900
_NUMBERS = (int, Decimal)
_DATES: dict[type, str] = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_TITLES = re.compile(r"[\[\]:*?/\\'\x00-\x1f\ufffe\uffff]")


class Sheet(NamedTuple):
    title: object
    header: Sequence[object]
    rows: Iterable[Sequence[object]]  # Of text, numbers, dates, or None for an empty cell.


class _Kind(StringConverter):
    regex = "csv|xlsx"


register_converter(_Kind, "sheet")


def download(name: str, kind: str, *sheets: Sheet) -> StreamingHttpResponse:
    """A file called `name`. In a CSV file, further sheets follow the first under their titles."""
    if kind == "xlsx":
        response = StreamingHttpResponse(_xlsx(sheets), content_type=XLSX)
    else:
        response = StreamingHttpResponse(_csv(sheets), content_type="text/csv; charset=utf-8")
    disposition = content_disposition_header(True, f"{file_name(name)}.{kind}")
    response["Content-Disposition"] = disposition or ""
    return response


def file_name(name: str) -> str:
    """The letters and digits of a name, in any script, with hyphens for all else."""
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in name)
    return "-".join("".join(kept).split())[:60] or "mahjong"


def _plain(value: object) -> Any:
    if value is None or type(value) is int:  # Most cells.
        return value
    match value:
        case str():
            return _NOT_IN_XML.sub("", value)
        case bool():
            return int(value)
        case int() | Decimal():
            return value
        case datetime():
            local = timezone.localtime(value) if timezone.is_aware(value) else value
            return local.replace(tzinfo=None, microsecond=0)
        case date():
            return value
        case float() | Fraction():
            return _rounded(*value.as_integer_ratio())
    return _plain(str(value))


@lru_cache(maxsize=4096)
def _rounded(numerator: int, denominator: int) -> int | Decimal:
    whole, thousandths = divmod(rounded := round(Fraction(numerator * 1000, denominator)), 1000)
    return Decimal(rounded) / 1000 if thousandths else whole


def _csv(sheets: Sequence[Sheet]) -> Iterator[str]:
    text = io.StringIO()
    text.write("\ufeff")  # Without this mark, Excel takes the file for the local code page.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for place, sheet in enumerate(sheets):
        lead = [[], [sheet.title]] if place else []
        for row in chain(lead, [sheet.header], sheet.rows):
            writer.writerow(map(_defused, map(_plain, row)))
            if text.tell() > _CHUNK:
                yield text.getvalue()
                text.seek(0)
                text.truncate()
    yield text.getvalue()


def _defused(value: object) -> object:
    """CSV has no types, so text that looks like a formula gets the apostrophe that marks text."""
    if not isinstance(value, str):
        return value
    start = unicodedata.normalize("NFKC", value.lstrip()[:1])
    return f"'{value}" if start in ("=", "+", "-", "@") or value[:1] in ("\t", "\r") else value


def _xlsx(sheets: Sequence[Sheet]) -> Iterator[bytes]:
    """A generator, so that the server does this work in its thread for downloads."""
    from xlsxwriter import Workbook  # Slow to import, and seldom needed.

    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True, "tmpdir": folder}) as book:
            formats = {kind: book.add_format({"num_format": how}) for kind, how in _DATES.items()}
            for sheet in sheets:
                title = _NOT_IN_TITLES.sub(" ", str(sheet.title)).strip()[:28]
                is_taken = title.lower() in (name.lower() for name in book.sheetnames)
                _fill(book.add_worksheet(None if is_taken else title or None), sheet, formats)
        file.seek(0)
        while chunk := file.read(_CHUNK):
            yield chunk


def _fill(page: Any, sheet: Sheet, date_formats: dict[type, object]) -> None:
    page.freeze_panes(1, 0)
    page.set_column(0, max(len(sheet.header), _WIDENED_COLUMNS) - 1, _COLUMN_WIDTH)
    for row, values in enumerate(chain([sheet.header], sheet.rows)):
        for column, value in enumerate(map(_plain, values)):
            # By type, since `write` would take some text for a formula or a link.
            if isinstance(value, _NUMBERS):
                page.write_number(row, column, value)
            elif isinstance(value, date) and value.year > _EXCELS_FIRST_YEAR:
                page.write_datetime(row, column, value, date_formats[type(value)])
            elif value:
                page.write_string(row, column, str(value))
