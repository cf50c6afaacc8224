import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.games.imports.samples import DEALS, WIDE


@pytest.fixture
def run(tmp_path):
    def run(sheet, *options):
        (path := tmp_path / "night.csv").write_text(sheet, encoding="utf-8")
        call_command(
            "import_games", "--dry-run", *options, str(path), stdout=(out := io.StringIO())
        )
        return out.getvalue()

    return run


def test_json_has_games_and_the_rows_set_aside(run):
    printed = json.loads(run(WIDE + "2024-06-07,1,1,1,1,\n", "--json"))
    assert printed["games"][0] == {
        "date": "2024-05-03",
        "players": ["Ada", "Bo", "Cy", "Di"],
        "deals": 0,
        "final": None,
        "results": [42.5, -7.5, 5, -40],
        "places": [1, 3, 2, 4],
    }
    assert printed["set_aside"] == [{"line": 5, "why": "The scores add up to 4, not 0."}]


def test_text_has_each_players_totals(run):
    assert "Ada: games 3, results 52.4" in run(WIDE + "2024-06-07,1,1,1,1,\n", "--accept", "5")


def test_an_open_question_names_the_option_that_answers_it(run, capsys):
    sheet = "Date,Ada,Bo,Cy\n03/04/2025,5,-2,-3\n"
    with pytest.raises(CommandError):
        run(sheet)
    assert "--date-order dmy (3 April 2025)" in capsys.readouterr().err
    assert '"2025-04-03"' in run(sheet, "--json", "--date-order", "dmy")


def test_columns_can_be_corrected(run):
    printed = run("Ada,Bo,Cy,Tea\n5,-2,-3,7\n", "--json", "--columns", "result,result,result")
    assert json.loads(printed)["games"][0]["players"] == ["Ada", "Bo", "Cy"]


def test_a_missing_file_does_not_stop_the_others(tmp_path, capsys):
    (path := tmp_path / "night.csv").write_text(WIDE)
    with pytest.raises(CommandError, match="1 of 2"):
        call_command("import_games", "--dry-run", "--json", str(tmp_path / "none"), str(path))
    missing, found = map(json.loads, capsys.readouterr().out.splitlines())
    assert (missing["error"]["code"], len(found["games"])) == ("cannot_open", 3)


def test_an_unknown_profile_is_refused(run):
    with pytest.raises(CommandError, match="no-such"):
        run(DEALS, "--profile", "no-such")


def test_a_sheets_deals_are_replayed_under_the_profile_given(run):
    assert json.loads(run(DEALS, "--json"))["warnings"] == []
    [warning] = json.loads(run(DEALS, "--json", "--profile", "sanma"))["warnings"]
    assert "for 3 players, not 4" in warning
