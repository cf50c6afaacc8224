import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.duplicates import likely_duplicates
from players.errors import Refused
from players.models import Player
from players.names import KEY_LIMIT, clean_name, clean_note, is_storable, name_key, search_key
from tests.players.factories import PlayerFactory

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Émile", "EMILE"),
        ("Straße", "strasse"),
        ("Søren Łukasz", "soren lukasz"),
        ("Nguyễn Đức", "nguyen duc"),
        ("İpek", "ipek"),
        ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
        ("Фёдор", "федор"),
        ("ｻﾄｳ", "さとう"),
        ("مُحَمَّد", "محمد"),
    ],
)
def test_search_ignores_case_and_accents(one, other):
    assert search_key(one) == search_key(other)


@pytest.mark.parametrize(("one", "other"), [("はな", "ばな"), ("कमल", "कमाल"), ("김", "기")])
def test_marks_that_make_another_letter_still_count(one, other):
    assert search_key(one) != search_key(other)


def test_an_accent_makes_another_name_but_case_width_and_spacing_do_not():
    assert name_key("José") != name_key("Jose")
    assert name_key(" ＡＮＮ\u200b  Lee") == name_key("ann lee")


@pytest.mark.parametrize("name", ["", " \t", "\u200b", "a\0b", "\ud800", "a\u202eb", "x" * 101])
def test_bad_names_are_refused(name):
    with pytest.raises(Refused) as caught:
        clean_name(name, "who")
    assert caught.value.field == "who"


def test_text_at_the_limits_is_kept_as_typed():
    assert clean_name("x" * 100) == "x" * 100
    assert clean_name(" <b>=1+1 ") == "<b>=1+1"
    assert clean_note("a\r\n" * 999 + "ab") == "a\n" * 999 + "ab"
    for note in ("x" * 2001, "a\0"):
        with pytest.raises(Refused):
            clean_note(note)


@given(st.text(st.characters() | st.sampled_from("\0\ud800\ufdfa"), max_size=100))
def test_any_text_has_keys_that_can_be_stored(text):
    for key in (name_key(text), search_key(text)):
        assert is_storable(key)
        assert len(key) <= KEY_LIMIT


def test_the_roster_sorts_and_searches_by_key(club):
    for name in ("zoë", "Émile", "李明", "Ann Lee", "anna", "Борис", "100%"):
        PlayerFactory(club=club, name=name)
    names = [player.name for player in club.players.all()]
    assert names == ["100%", "Ann Lee", "anna", "Émile", "zoë", "Борис", "李明"]
    for query, found in [("ZOE", "zoë"), ("lee ann", "Ann Lee"), ("бОр", "Борис"), ("%", "100%")]:
        assert club.players.search(query).get().name == found


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("José", "Jose", True),
        ("John", "Jon", True),
        ("Katherine", "Catherine", True),
        ("Li Wei", "Wei Li", True),
        ("Ann", "Ann Lee", True),
        ("A. Lee", "Ann Lee", True),
        ("Ann", "Joanna", False),
        ("Ann B.", "Ann C.", False),
        ("Guest 1", "Guest 2", False),
        ("李明", "李红", False),
        ("...", "-", False),
    ],
)
def test_near_duplicates_are_suggested(one, other, alike):
    names = [one, *(f"{letter}qq {n}" for n, letter in enumerate("bcdefghijklmnopq" * 3)), other]
    players = [Player(pk=n, name=x, search_key=search_key(x)) for n, x in enumerate(names, 1)]
    assert likely_duplicates(players) == ([(players[-1], players[0])] if alike else [])
