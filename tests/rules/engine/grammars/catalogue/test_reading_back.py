import pytest

from rules.engine.grammars.catalogue.cards import practice_card
from rules.engine.grammars.catalogue.reading_back import doubts, sample_hands, what_may_vary
from tests.rules.engine.grammars.catalogue.support import on_card


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("111 99 222 0000 FF", "Any one suit. The numbers are exactly as typed."),
        ("EEE RRR WWW GGG 00", "Exactly these tiles."),
        ("111a 2222b 333c NEWS (any run, any 1 or 3 suits)", "all in one suit. The numbers slide"),
        ("2468a XXXXb XXc EE WW (X is even)", "X is one of 2, 4, 6, 8."),
        ("FFF FFF NNN 555a 55b (any wind, a is craks/dots)", "Colour a can only be: craks, dots."),
        ("NEWS 1234a 5b 6789a Db", "the dragon of its colour's suit. No jokers."),
    ],
)
def test_a_line_is_said_back(pattern, words):
    assert words in " ".join(map(str, what_may_vary(pattern)))


def test_every_sample_wins_on_its_own_line():
    for line in practice_card()["lines"]:
        assert what_may_vary(line["pattern"])
        samples = sample_hands(line["pattern"])
        assert len(samples) > 1 or line["id"] in ("winds-and-dragons-2", "winds-and-dragons-4")
        assert all(on_card(line["pattern"], sample).legal for sample in samples)


@pytest.mark.parametrize(
    ("pattern", "section", "words"),
    [
        ("11199 222 0000 FF", "Years", "Is a space missing?"),
        ("1111 2 3 4444 FFFF", "Consecutive Run", "cannot vary"),
        ("1111 2 3 4444 FFFF (any run)", "Runs", ""),
        ("XXXa XXXb YYYYa YYb WW", "Like Numbers", ""),
        ("1111 2 3 4444 FFFF", "Brunch", ""),
    ],
)
def test_likely_slips_are_doubted(pattern, section, words):
    said = " ".join(map(str, doubts(pattern, section)))
    assert words in said if words else not said
