"""Files within the limits whose insides would take far more memory than their size."""

import pytest

from games.imports.sheets import archive
from games.imports.tenhou import reader
from tests.games.imports.samples import read
from tests.games.imports.tenhou.logs import JSON, XML
from tests.games.imports.test_files import refusal
from trials.sizes import SHEET, stuffed_workbook


@pytest.mark.parametrize(
    ("part", "after", "piece"),
    [
        ("xl/styles.xml", b"</font>", b"<font/>"),
        (SHEET, b"</sheetData>", b"<spare/>"),
        (SHEET, b"</row>", b'<row r="1"/>'),
    ],
)
def test_an_overfull_part_of_a_workbook_is_refused(monkeypatch, part, after, piece):
    monkeypatch.setattr(archive, "MOST_HELD", 1000)
    monkeypatch.setattr(archive, "MOST_STREAMED", 1000)
    assert len(read(stuffed_workbook(part, after, piece, 100 * len(piece))).games) == 3
    assert refusal(stuffed_workbook(part, after, piece, 1001 * len(piece))) == "broken"


def test_logs_are_parsed_one_at_a_time_and_each_has_a_longest(monkeypatch):
    monkeypatch.setattr(reader, "_USUAL_LOG", 500)
    monkeypatch.setattr(reader, "_LONGEST_LOG", 2000)
    assert [game.line for game in read(f"[{JSON},\n{JSON},\n{JSON}]").games] == [1, 2, 3]
    assert refusal(f"[{JSON},\n{JSON}") == "broken"
    assert refusal(JSON.replace('"sc"', " " * 2000 + '"sc"')) == "broken"
    assert refusal(XML.replace("<T5/>", "<T5/>" * 400)) == "broken"
