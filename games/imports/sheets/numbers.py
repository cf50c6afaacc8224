"""Numbers as people and spreadsheets write them, read exactly."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from games.imports.choices import DecimalMark

_SIGNS = str.maketrans(
    dict.fromkeys("\u2212\u2013\u2014\u2010\u2011▲△", "-") | {"±": "+", "\u2019": "'"}
)
_UNIT = re.compile(r"[$€£¥円]|\s*(?:pts?\.?|p|points|点|分|位|着)$", re.IGNORECASE)
_PLAIN = re.compile(r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"([1-9]\d{0,2}([ ',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}", re.ASCII)  # A thousand and more, or a fraction?


def _sign_and_digits(text: str) -> tuple[int, str]:
    text = _UNIT.sub("", unicodedata.normalize("NFKC", text).translate(_SIGNS).lstrip("'"))
    if text.startswith("(") and text.endswith(")"):
        return -1, text[1:-1].strip()
    if text.startswith("-"):
        return -1, text[1:].strip()
    if text.endswith("-"):
        return -1, text[:-1].strip()
    return 1, text.removeprefix("+").strip()


@lru_cache(maxsize=65_536)
def parse_number(text: str, mark: DecimalMark = ".") -> Fraction | None:
    """`mark` matters only where the text itself leaves it open, as 1,250 does."""
    if len(text) > 40:
        return None
    sign, digits = _sign_and_digits(text)
    either = _EITHER.fullmatch(digits)
    if not (either and either[1] == mark) and (grouped := _GROUPED.fullmatch(digits)):
        return sign * Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if not _PLAIN.fullmatch(digits):
        return None
    number = Fraction(digits.replace(",", "."))
    # Spreadsheets export the noise of binary arithmetic: 12.299999999999999.
    return sign * (round(number, 9) if number.denominator > 10**9 else number)


def guess_decimal_mark(cells: Iterable[str], separator: str | None) -> tuple[DecimalMark, str]:
    """The mark, and a cell that could mean two numbers if the others do not settle it."""
    marks: set[str] = set()
    open_cells: list[tuple[str, int, str]] = []
    for cell in cells:
        if ("." not in cell and "," not in cell) or parse_number(cell) is None:
            continue
        sign, digits = _sign_and_digits(cell)
        if _EITHER.fullmatch(digits):
            open_cells.append((cell, sign, digits))
        elif fraction := re.search(r"([.,])\d*$", digits):
            repeated = digits.count(fraction[1]) > 1
            marks.add({".": ",", ",": "."}[fraction[1]] if repeated else fraction[1])
    if len(marks) == 1 or not open_cells:
        return ("," if marks == {","} else "."), ""
    example, _sign, digits = open_cells[0]
    if "," in digits and separator != ";":
        return ".", ""
    in_hundreds = all(digits.endswith("00") for _cell, _sign, digits in open_cells)
    mostly_positive = sum(sign for _cell, sign, _digits in open_cells) > len(open_cells) / 2
    if in_hundreds and mostly_positive:  # Closing balances, such as 25.000.
        return ("," if "." in digits else "."), ""
    return ".", example


def format_number(number: Fraction | int) -> str:
    return f"{float(number):.3f}".rstrip("0").rstrip(".")
