"""The remarks in brackets after a pattern. The list is closed: nothing in it is evaluated."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from ...errors import RuleError, quoted
from ...words import _

VARIABLES = "XYZ"
COLOURS = "abc"
SUITS = ("craks", "dots", "bams")  # In the order of the tiles.
NUMBERS = tuple(range(1, 10))
PARITIES = {"odd": NUMBERS[::2], "even": NUMBERS[1::2]}


class Note(NamedTuple):
    """A line has one note at most on each topic: those below, a variable or a colour."""

    topic: str
    says: str
    values: tuple[int, ...] = ()  # Numbers, suits, or counts of suits.
    text: str = ""  # As it was typed.


Notes = Mapping[str, Note]

_ANY_RUN = Note("slide", "any")
_FIXED = {
    "any run": _ANY_RUN,
    "any consecutive numbers": _ANY_RUN,
    "any like numbers": _ANY_RUN,
    "any number": _ANY_RUN,
    **{f"any {name} numbers": Note("slide", name, values) for name, values in PARITIES.items()},
    **{f"any wind{plural}": Note("winds", "any") for plural in ("", "s")},
    **{
        f"{kind} dragon{plural}": Note("dragons", kind)
        for kind in ("any", "matching", "opposite")
        for plural in ("", "s")
    },
    "any suits": Note("suits", "any"),
}
_SUIT = f"(?:{'|'.join(SUITS)})"
_NUMBER_NOTE = re.compile(r"([xyz]) is (odd|even|[1-9](?: ?/ ?[1-9])*)")
_RUN_NOTE = re.compile(r"([xyz]) ((?:not )?in) run")
_COLOUR_NOTE = re.compile(rf"([abc]) is {_SUIT}(?: ?/ ?{_SUIT})*")
_COUNT_NOTE = re.compile(r"any [123](?: or [123])* suits?")

_SUGGESTIONS = {
    note.lower(): note
    for note in (
        *_FIXED,
        *("any 1 suit", "any 2 suits", "any 3 suits", "any 1 or 2 suits", "any 1 or 3 suits"),
        *(
            f"{variable} {limit}"
            for variable in VARIABLES
            for limit in ("is odd", "is even", "is 3/6/9", "in run", "not in run")
        ),
        *(f"{colour} is {suit}" for colour in COLOURS for suit in SUITS),
    )
}


def read_notes(text: str) -> Notes:
    notes: dict[str, Note] = {}
    for typed in (part.strip() for part in re.split("[,;]", text)):
        note = _read_note(typed)._replace(text=typed)
        if note.topic in notes:
            first, second = quoted(notes[note.topic].text), quoted(typed)
            template = _("Keep {first} or {second}, not both.")
            raise RuleError("card-conflicting-notes", template, first=first, second=second)
        notes[note.topic] = note
    return notes


def _read_note(typed: str) -> Note:
    text = typed.lower()
    digits = tuple(number for number in NUMBERS if str(number) in text)
    if text in _FIXED:
        return _FIXED[text]
    if found := _NUMBER_NOTE.fullmatch(text):
        return Note(found[1].upper(), "is", PARITIES.get(found[2], digits))
    if found := _RUN_NOTE.fullmatch(text):
        return Note(found[1].upper(), found[2])
    if found := _COLOUR_NOTE.fullmatch(text):
        return Note(found[1], "is", tuple(SUITS.index(suit) for suit in SUITS if suit in text))
    if _COUNT_NOTE.fullmatch(text):
        return Note("suits", "count", digits)
    raise _unknown_note(typed)


def _unknown_note(typed: str) -> RuleError:
    nearest = get_close_matches(typed.lower(), _SUGGESTIONS, n=1, cutoff=0.55)
    if not typed:
        template = _("A note is empty. Take out the spare comma, or the empty brackets.")
    elif nearest:
        template = _("{note} is not a note. Did you mean {nearest}?")
    else:
        template = _('{note} is not a note. Use the words of the list, such as "any run".')
    suggestion = quoted(_SUGGESTIONS[nearest[0]]) if nearest else ""
    return RuleError("card-unknown-note", template, note=quoted(typed), nearest=suggestion)
