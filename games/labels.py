"""The labels that the site gives to games. They are stored in English, and read in any language."""

import re

from django.utils.translation import gettext, gettext_noop

from players.names import NAME_LIMIT

_AT_A_NIGHT = gettext_noop("Table %(number)d")
_AT_AN_EVENT = gettext_noop("session %(session)d, table %(table)d")


def night_label(table: int) -> str:
    return _AT_A_NIGHT % {"number": table}


def event_label(event: str, session: int, table: int) -> str:
    place = _AT_AN_EVENT % {"session": session, "table": table}
    return f"{event[: NAME_LIMIT - len(place) - 2]}, {place}"


def label_in_words(label: str) -> str:
    """Any other label stays as it was typed."""
    if found := re.fullmatch(r"Table ([1-9][0-9]*)", label):
        return gettext(_AT_A_NIGHT) % {"number": int(found[1])}
    if found := re.fullmatch(r"(.+), session ([1-9][0-9]*), table ([1-9][0-9]*)", label):
        place = gettext(_AT_AN_EVENT) % {"session": int(found[2]), "table": int(found[3])}
        return f"{found[1]}, {place}"
    return label
