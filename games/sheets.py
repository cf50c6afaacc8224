"""Rows as a CSV or xlsx download.

    return download(f"{club.name} standings", "xlsx", Sheet("Standings", ["Player", "Games"], rows))

Text stays text: it is never read as a formula. Numbers and dates stay what they are. Rows may
come from a generator, and are never all in memory. In a route, `<sheet:kind>` is csv or xlsx.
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
from itertools import chain
from typing import Any, NamedTuple

from django.http import FileResponse, StreamingHttpResponse
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils import timezone
from django.utils.http import content_disposition_header
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_CHUNK = 64 * 1024
_COLUMN_WIDTH = 16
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
    response: StreamingHttpResponse
    if kind == "xlsx":
        response = FileResponse(_workbook(sheets), content_type=XLSX)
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
    match value:
        case bool():
            return int(value)
        case Fraction() | float():
            thousandths = Decimal(round(Fraction(value) * 1000)) / 1000
            return int(thousandths) if thousandths % 1 == 0 else thousandths
        case datetime():
            local = timezone.localtime(value) if timezone.is_aware(value) else value
            return local.replace(tzinfo=None, microsecond=0)
        case None | int() | Decimal() | date():
            return value
    return _NOT_IN_XML.sub("", str(value))


def _csv(sheets: Sequence[Sheet]) -> Iterator[str]:
    text = io.StringIO()
    text.write("\ufeff")  # Without this mark, Excel takes the file for the local code page.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for place, sheet in enumerate(sheets):
        lead = [[], [sheet.title]] if place else []
        for row in chain(lead, [sheet.header], sheet.rows):
            writer.writerow(_defused(_plain(value)) for value in row)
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


def _workbook(sheets: Sequence[Sheet]) -> Any:
    book = Workbook(write_only=True)
    for sheet in sheets:
        page = book.create_sheet(_NOT_IN_TITLES.sub(" ", str(sheet.title)).strip()[:28] or None)
        page.freeze_panes = "A2"
        page.sheet_format.defaultColWidth = _COLUMN_WIDTH
        for row in chain([sheet.header], sheet.rows):
            page.append([_cell(page, _plain(value)) for value in row])
    file = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    book.save(file)
    file.seek(0)
    return file


def _cell(page: Any, value: Any) -> object:
    if not (isinstance(value, str) and value.startswith(("=", "#"))):
        return value
    cell = WriteOnlyCell(page, value)
    cell.data_type = "s"  # Left alone, openpyxl makes these a formula or an error.
    return cell
