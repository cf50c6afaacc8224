import gzip
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.imports import limits
from games.imports.reading import UnreadableFileError
from tests.games.imports.samples import (
    BALANCES,
    DEALS,
    GAMES,
    LONG,
    PAIRS,
    WIDE,
    codes,
    read,
    results_in,
)

NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def wide(games):
    return [["Date", *NAMES], *([day, *map(scores.get, NAMES)] for day, scores in games)]


def test_every_worksheet_is_read_but_standings_are_not_games():
    standings = [["Player", "Points"], *([name, 10] for name in NAMES)]
    data = workbook(Later=wide(GAMES[2:]), Earlier=[["Title"], [], *wide(GAMES[:2])], All=standings)
    reading = read(data)
    assert results_in(reading) == GAMES
    assert [(game.sheet, game.line) for game in reading.games][1:] == [("Earlier", 5), ("Later", 2)]
    assert codes(reading.warnings) == [(None, "unknown_layout")]
    assert len(read(data, sheets={"Later": {"skip": True}}).games) == 2


def refusal(content):
    with pytest.raises(UnreadableFileError) as raised:
        read(content)
    return raised.value.code


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "empty"),
        (",,\n \n", "empty"),
        ("Date,Ada,Bo,Cy,Di\n", "no_games"),
        (WIDE.replace("42.5", '"42.5'), "broken"),
        (b"%PDF-1.7", "unknown_format"),
        (b"PK\x03\x04 cut short", "broken"),
        (gzip.compress(WIDE.encode(), mtime=0)[:-9], "broken"),
    ],
)
def test_a_broken_file_is_refused(content, code):
    assert refusal(content) == code


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        ("MAX_FILE_BYTES", lambda: WIDE),
        ("MAX_ROWS", lambda: WIDE),
        ("MAX_CELLS", lambda: WIDE),
        ("MAX_ROWS", lambda: workbook(Games=wide(GAMES))),
        ("MAX_UNPACKED_BYTES", lambda: workbook(Games=wide(GAMES))),
        ("MAX_UNPACKED_BYTES", lambda: gzip.compress(WIDE.encode())),
    ],
)
def test_limits_hold(monkeypatch, limit, make):
    monkeypatch.setattr(limits, limit, 3)
    assert refusal(make()) == "too_large"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    sheet=st.sampled_from([WIDE, LONG, PAIRS, BALANCES, DEALS]),
    edits=st.lists(
        st.tuples(
            st.integers(0, 200), st.integers(0, 30), st.text(',;\n"-./0²East合計', max_size=6)
        ),
        max_size=4,
    ),
)
def test_a_damaged_sheet_is_read_or_refused(sheet, edits):
    for start, length, text in edits:
        sheet = sheet[:start] + text + sheet[start + length :]
    try:
        reading = read(sheet)
    except UnreadableFileError:
        return
    for game in reading.games:
        assert len(game.places) == len(set(game.players)) >= 2
