"""What a column's header says."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from games.imports.sheets.vocabulary import HEADER_WORDS, ORDINAL_WORDS, WIND_WORDS, Term

Slot = tuple[str, int]  # "wind", "place" or "number", and which one.


@dataclass(frozen=True, slots=True)
class Header:
    text: str
    term: Term | None
    slot: Slot | None
    rest: str  # What is not vocabulary: often a player's name.
    without_terms: str  # The same with slot words left in, since 西村 and "Ann S" are names.

    @property
    def is_known(self) -> bool:
        return not self.rest and bool(self.term or self.slot)

    def means(self, *terms: Term) -> bool:
        return self.term in terms and not self.rest


def fold(text: str) -> str:
    """Without case, width or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


def _meanings() -> dict[str, Term | Slot]:
    groups: list[tuple[Term | Slot, str]] = [*HEADER_WORDS.items()]
    groups += [(("wind", n), words) for n, words in enumerate(WIND_WORDS)]
    groups += [(("place", n), words) for n, words in enumerate(ORDINAL_WORDS)]
    groups.append((Term.NAME, "p"))
    return {
        spelling: meaning
        for meaning, words in groups
        for word in words.split()
        for spelling in (word, fold(word))
    }


_SPELLINGS = _meanings()
_MEANINGS = {word.replace("_", ""): meaning for word, meaning in _SPELLINGS.items()}
_LETTER = "[A-Za-z\u00c0-\u052f]"
_EDGE = f"(?:(?<!{_LETTER})|(?!{_LETTER})|(?-i:(?<=[a-z])(?=[A-Z])))"
_ANY_WORD = "|".join(
    re.escape(word).replace("_", "[ _-]?") for word in sorted(_SPELLINGS, key=len, reverse=True)
)
_WORD = re.compile(rf"{_EDGE}(?:{_ANY_WORD}|(?<!\d)\d{{1,4}}(?!\d)){_EDGE}", re.IGNORECASE)
_FILLER = " _-.:,/()[]'第"


@lru_cache(maxsize=4096)
def parse_header(text: str) -> Header:
    plain = unicodedata.normalize("NFKC", text[:200])
    terms: list[Term] = []
    slots: list[Slot] = []

    def take_term(match: re.Match[str]) -> str:
        meaning = _MEANINGS.get(re.sub("[ _-]", "", fold(match[0])))
        if isinstance(meaning, Term):
            terms.append(meaning)
            return " "
        if meaning or match[0].isdecimal():
            slots.append(meaning or ("number", int(match[0]) - 1))
        return match[0]

    without_terms = " ".join(_WORD.sub(take_term, plain).split()).strip(_FILLER)
    rest = " ".join(_WORD.sub(" ", plain).split()).strip(_FILLER)
    if Term.DATE in terms or Term.DISCARDER in terms:  # "Date and time" is still the date.
        terms = [term for term in terms if term is not Term.OTHER]
    if Term.TOTAL in terms and slots:  # "East total" is one player's score.
        terms = [Term.SCORE if term is Term.TOTAL else term for term in terms]
    if slots and {Term.SCORE, Term.RESULT, Term.BALANCE} & set(terms):  # "1st place score"
        terms = [term for term in terms if term not in (Term.PLACE, Term.SEAT)]
    term = min(terms, key=lambda term: term.value, default=None)
    return Header(text, term, slots[0] if slots else None, rest, without_terms)


def parse_wind(text: str) -> int | None:
    """0 for East to 3 for North."""
    header = parse_header(text)
    if header.is_known and header.slot and header.slot[0] == "wind":
        return header.slot[1]
    return None


def is_totals_label(text: str) -> bool:
    """Such as "Total", "Season total", "Games played" or "Rank"."""
    header = parse_header(text)
    if header.means(Term.PLACE) and not header.slot:
        return True
    return any(parse_header(word).term is Term.TOTAL for word in text.split()[:4])
