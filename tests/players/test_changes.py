from datetime import date

import pytest

from players.access import HOST
from players.changes import describe, mark_consumed, record_change, unconsumed_changes
from players.models import Change


def log(club, action="player.added", **details):
    return record_change(actor=HOST, club=club, action=action, subject=club, details=details)


def test_sentences_show_todays_names(club, roster):
    changes = [
        log(club, player=roster[:2]),
        log(club, "season.added", name="100%", starts_on=date(2025, 3, 1)),
        Change(action="from.another.release"),
    ]
    roster[0].name = "Anna"
    roster[0].save()
    assert [sentence for _change, sentence in describe(changes)] == [
        "added Anna, Bo to the roster",
        "added the season 100%, from March 1, 2025 to …",
        "made a change",
    ]


def test_an_action_needs_a_sentence(club):
    with pytest.raises(LookupError):
        log(club, "unheard.of")


def test_an_earlier_change_stays_queued_when_a_later_one_is_consumed(club):
    first, second, third = log(club), log(club), log(club)
    mark_consumed([second])
    assert list(unconsumed_changes()) == [first, third]
