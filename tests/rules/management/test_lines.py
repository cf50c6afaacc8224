import io
import json
import os
import sys
import tracemalloc
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from rules.api.views import A_GAME
from rules.engine import score, shipped
from rules.engine.limits import MAX_REQUEST_BYTES
from rules.management.lines import answer_stream
from tests.rules.support import HAND

GOOD = json.dumps({"profile": "riichi-ema", **HAND}).encode()


def answers(source, answer=score):
    sink = io.BytesIO()
    all_well = answer_stream(source, sink, answer, shipped)
    results = map(json.loads, sink.getvalue().splitlines())
    return all_well, [one["error"]["code"] if "error" in one else one["value"] for one in results]


def test_what_people_really_send_is_read():
    text = b"\xef\xbb\xbf\r\n" + b"\xef\xbb\xbf" + GOOD + b"\r\n\n \t\r\n  " + GOOD
    assert answers(io.BytesIO(text)) == (True, [8000, 8000])


def test_a_bad_line_gets_its_error_and_the_next_its_answer():
    lines = [b"{", b"\xff", b"[]", b"[" * 100_000, GOOD.replace(b"234m", b"\\ud800"), GOOD]
    all_well, found = answers(io.BytesIO(b"\n".join(lines)))
    assert not all_well
    assert found[:4] == ["bad-json", "bad-encoding", "bad-value", "too-deep"]
    assert found[4] != "internal-error"
    assert found[5] == 8000


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_the_limit_is_exactly_a_megabyte(ending):
    lines = [GOOD[:-1].ljust(MAX_REQUEST_BYTES + over - 1) + b"}" for over in (0, 1, 2, 3, 0)]
    assert answers(io.BytesIO(ending.join(lines)))[1] == [8000, *["too-large"] * 3, 8000]


def test_a_huge_line_is_never_held_whole():
    source = io.BytesIO(b"x" * 40 * MAX_REQUEST_BYTES + b"\n{")
    tracemalloc.start()
    found = answers(source)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == ["too-large", "bad-json"]
    assert peak < 8 * MAX_REQUEST_BYTES


def test_each_answer_is_flushed_before_the_next_line_is_read():
    delivered, seen = io.BytesIO(), []
    lines = iter([GOOD + b"\n", GOOD + b"\n", b""])

    def readline(limit):
        seen.append(delivered.getvalue().count(b"\n"))
        return next(lines)

    answer_stream(SimpleNamespace(readline=readline), io.BufferedWriter(delivered), score, shipped)
    assert seen == [0, 1, 2]


def test_a_fault_of_ours_is_logged_and_costs_one_line(caplog):
    def faulty(request, find):
        return score(request, find) if request != b"{}" else 1 / 0

    assert answers(io.BytesIO(b"{}\n" + GOOD), faulty) == (False, ["internal-error", 8000])
    assert "ZeroDivisionError" in caplog.text


@pytest.fixture
def run(monkeypatch, capsysbinary):
    def run(command, text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        call_command(command)
        return json.loads(capsysbinary.readouterr().out)

    return run


def test_the_commands_answer_from_the_database(run, ema):
    assert run("score", GOOD)["value"] == 8000
    game = json.dumps(A_GAME | {"profile": "riichi-ema@1"}).encode()
    assert run("replay", game)["balances"][0] == [26100, 30000, 33900, 30000]
    with pytest.raises(SystemExit, match="1"):
        run("score", GOOD.replace(b"riichi-ema", b"riichi-wrc"))


def test_an_empty_database_asks_for_setup(run, db):
    with pytest.raises(CommandError, match="Run the setup command"):
        run("score", GOOD)


def test_a_closed_pipe_ends_it_quietly(monkeypatch, ema):
    reading, writing = os.pipe()
    os.close(reading)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GOOD)))
    with open(writing, "w") as stdout:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdout", stdout)
        with pytest.raises(SystemExit):
            call_command("score")
