"""Finding a text file's encoding.

General detectors need more text than a score sheet has: a handful of names among figures. So
each likely encoding is tried, and judged by whether its words could be names and headers.
"""

import codecs
import re
import unicodedata
from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _

from games.imports.reading import UnreadableFileError
from games.imports.sheets.headers import parse_header

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORD = re.compile("[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = set("\xa0\u3000\u2013\u2014\u2018\u2019\u201c\u201d\u2212±€№°·…▲△・ー々、。")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    encoding = encoding or _guess(data)
    try:
        return data.decode(encoding).lstrip("\ufeff"), encoding
    except (ValueError, LookupError):
        raise UnreadableFileError(
            "encoding",
            _("The file cannot be read as %(encoding)s. Choose another encoding.")
            % {"encoding": encoding},
        ) from None


def _guess(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4000]
    if start.count(0) > len(start) / 8:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    if data.startswith(codecs.BOM_UTF8) or _decodes(data, "utf-8"):
        return "utf-8"
    first = re.search(rb"[\x80-\xff]", data)
    offset = data.rfind(b"\n", 0, first.start() if first else 0) + 1
    sample = data[offset : offset + 20_000]
    ranked = sorted(_JUDGES, key=lambda encoding: -_plausibility(sample, encoding))
    return next(encoding for encoding in ranked if _decodes(data, encoding))


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _plausibility(sample: bytes, encoding: str) -> float:
    words = {w for w in _WORD.findall(sample.decode(encoding, "replace")) if not w.isascii()}
    if not words:
        return 0
    letters = ["".join(c for c in word if c not in _PUNCTUATION) for word in words]
    likely = sum(_JUDGES[encoding](word) if word else 1 for word in letters)
    known = sum(parse_header(word).is_known for word in words)
    return (likely + known) / len(words)


def _has_usual_case(word: str) -> bool:
    return word.isupper() or word[1:].islower() or len(word) == 1


def _latin(usual: str, word: str) -> float:
    accents = [c for c in word.lower() if not c.isascii()]
    if len(accents) > 0.6 * len(word) or not _has_usual_case(word):
        return 0
    return all(c in usual for c in accents)


def _cyrillic(word: str) -> float:
    is_cyrillic = re.fullmatch("[\u0430-\u044f\u0451\u0454\u0456\u0457]+", word.lower())
    if not is_cyrillic or not _has_usual_case(word):
        return 0
    return 1 if word.istitle() else 0.9


def _east_asian(encoding: str, common: tuple[range, ...], word: str) -> float:
    """Each of these encodings keeps its everyday characters in a block of their own."""
    wide = [c for c in word if not c.isascii()]
    if not wide or re.search("[a-z]", word):
        return 0.3
    score = 0.0
    for character in wide:
        code = int.from_bytes(character.encode(encoding, "replace"))
        if any(code in block for block in common) and (encoding != "gb18030" or code & 0x80):
            score += 1
        elif unicodedata.name(character, "").startswith("CJK"):
            score += 0.4
    return score / len(wide)


# Of equally plausible encodings the first wins.
_JUDGES: dict[str, Callable[[str], float]] = {
    "cp1252": partial(_latin, "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßœšž"),
    "cp1251": _cyrillic,
    "cp932": partial(_east_asian, "cp932", (range(0x8140, 0x8397), range(0x889F, 0x9873))),
    "cp949": partial(_east_asian, "cp949", (range(0xB0A1, 0xC8FF),)),
    "gb18030": partial(_east_asian, "gb18030", (range(0xA3A1, 0xA3FF), range(0xB0A1, 0xD7FA))),
    "euc_jp": partial(_east_asian, "euc_jp", (range(0xA4A1, 0xA5F7), range(0xB0A1, 0xCFD4))),
    "cp950": partial(_east_asian, "cp950", (range(0xA440, 0xC67F),)),
    "cp1250": partial(_latin, "áäâăąčćďéěęíîłľňńóôöőřšśşťţúůüűýžźż"),
    "koi8_r": _cyrillic,
    "mac_roman": partial(_latin, "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿßœ"),
}
ENCODINGS = ("utf-8", "utf-16", *_JUDGES)
