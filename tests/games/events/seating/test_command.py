import json
import re

import pytest
from django.core.management import CommandError, call_command

from games.events.management.commands import seating as command
from tests.games.events.seating.checks import assert_everyone_seated, repeats


@pytest.fixture
def seating(capsys):
    def run(arguments):
        call_command("seating", *arguments.split())
        return capsys.readouterr()

    return run


def test_json_is_sessions_of_tables_of_players_from_zero(seating):
    out, err = seating("--players 32 --sessions 10 --json")
    sessions = json.loads(out)
    assert (len(sessions), repeats(sessions), err) == (10, 0, "")
    assert_everyone_seated(sessions, range(32), [4] * 8)


def test_text_is_the_same_schedule_numbered_from_one(seating):
    text = seating("--players 16 --sessions 5 --seed 7").out
    sessions = json.loads(seating("--players 16 --sessions 5 --seed 7 --json").out)
    printed = [[int(n) - 1 for n in line.split()] for line in re.findall(r"Table \d:(.*)", text)]
    assert printed == [table for session in sessions for table in session]
    assert text.endswith("No pair meets twice.\n")


def test_the_seed_decides(seating):
    one, same, other = (seating(f"--players 16 --sessions 2 --json --seed {s}") for s in "112")
    assert one == same != other


def test_remaining_repeats_are_listed(seating):
    out = seating("--players 4 --sessions 2").out
    assert "Pairs that meet more than once: 6\n  1 and 2: sessions 1, 2\n" in out


def test_progress_and_repeats_stay_out_of_the_json(seating, monkeypatch):
    monkeypatch.setattr(command, "QUIET_SECONDS", 0)
    out, err = seating("--players 8 --sessions 2 --json")
    assert len(json.loads(out)) == 2
    assert "Searching for fewer repeats: 50%" in err
    assert err.endswith("Pairs that meet more than once: 4\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--players 1004 --sessions 1", "limit is 1,000 players"),
        (f"--players {10**30} --sessions 1", "limit is 1,000 players"),
        ("--players 18 --sessions 1", "Add substitutes to make 20"),
        ("--players -4 --sessions 1", "at least 4 players"),
        ("--players 16 --sessions 0", "from 1 to 200 sessions"),
        ("--players many --sessions 1", "--players: invalid int value"),
        ("--players 16", "required: --sessions"),
    ],
)
def test_refusals_name_the_cause(seating, arguments, message):
    with pytest.raises(CommandError, match=message):
        seating(arguments)
