"""From a file's bytes to a reading, whatever the file is called."""

import gzip
import io
import re
import zlib

from django.utils.translation import gettext as _

from games.imports import limits
from games.imports.choices import Choices
from games.imports.fitting import fitted
from games.imports.reading import Reading, UnreadableFileError
from games.imports.rescoring import FindProfile, rescored
from games.imports.sheets.reader import read_text, read_workbook
from games.imports.tenhou.reader import read_log
from games.imports.text import decode

_LOG_START = re.compile(r'\s*(<(\?xml|!|mjloggm|html)|\[?\s*\{\s*["}])', re.IGNORECASE)
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"SQLite format")


def read_file(
    data: bytes,
    *,
    find_profile: FindProfile,
    name: str = "",
    choices: Choices | None = None,
    profile: str | None = None,
) -> Reading:
    """Read a sheet, pasted cells (as UTF-8) or a log. Raises `UnreadableFileError`.

    Deals are rescored: a log's under its own rules, and a sheet's under `profile`, if given.
    `profile` also gives the results that a sheet's closing balances imply.
    """
    if len(data) > limits.MAX_FILE_BYTES:
        raise UnreadableFileError("too_large", _("The file is larger than the limit of 50 MB."))
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    reading = rescored(_read(data, name, choices or Choices()), find_profile, profile)
    return fitted(reading, find_profile(profile).profile) if profile else reading


def _read(data: bytes, name: str, choices: Choices) -> Reading:
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, choices)
    if data.startswith(_OTHER_FORMATS):
        raise UnreadableFileError(
            "unknown_format",
            _("This kind of file cannot be read. Save it as CSV, or as xlsx with no password."),
        )
    text, encoding = decode(data, choices.encoding)
    if not text or text.isspace():
        raise UnreadableFileError("empty", _("The file is empty."))
    if _LOG_START.match(text[:1000]) or '"log":' in text[:1000]:
        return read_log(text, name)
    return read_text(text, encoding, choices)


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            unpacked = packed.read(limits.MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise UnreadableFileError("broken", _("The packed file is damaged or cut short.")) from None
    if len(unpacked) > limits.MAX_UNPACKED_BYTES:
        raise UnreadableFileError(
            "too_large", _("Unpacked, the file is larger than the limit of 200 MB.")
        )
    return unpacked
