"""A workbook's zip file, which hands openpyxl only parts that it can read in bounded memory.

A few hundred kilobytes can unpack to millions of elements, well within the limit on size, and each
that openpyxl holds takes a hundred times its text.
"""

import zipfile
from typing import IO, Any
from xml.parsers import expat

from games.imports.limits import MEGABYTE

MOST_HELD = 1_000_000  # Elements and attributes that are in memory together.
MOST_STREAMED = 2_500_000  # Rows and strings, each of which is dropped once it is read.
_STREAMED = ("row", "si")


class OverfullPart(Exception):
    """No spreadsheet program writes such a part."""


class CheckedArchive(zipfile.ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._checked: set[object] = set()

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        """For a part that is parsed whole, such as the styles."""
        with super().open(name) as part:
            content = part.read()
        if content.count(b"<") + content.count(b"=") > MOST_HELD:
            raise OverfullPart(name)
        return content

    def open(self, name: Any, *arguments: Any, **options: Any) -> IO[bytes]:
        """For a part that is streamed: a worksheet, or the strings."""
        if name not in self._checked:
            with super().open(name) as part:
                _Census().take(part)
            self._checked.add(name)
        return super().open(name, *arguments, **options)


class _Census:
    def __init__(self) -> None:
        self._held = self._streamed = 0
        self._held_before: list[int] = []  # Each row or string that is open.

    def take(self, part: IO[bytes]) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._refuse
        while chunk := part.read(MEGABYTE):
            parser.Parse(chunk)
            is_one_tag = len(chunk) == MEGABYTE and b"<" not in chunk
            if is_one_tag or self._held > MOST_HELD or self._streamed > MOST_STREAMED:
                self._refuse()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name.rpartition(" ")[2] in _STREAMED:
            self._streamed += 1
            self._held_before.append(self._held)
        self._held += 1 + len(attributes)

    def _end(self, name: str) -> None:
        if name.rpartition(" ")[2] in _STREAMED:
            self._held = self._held_before.pop()

    def _refuse(self, *_declaration: object) -> None:
        raise OverfullPart
