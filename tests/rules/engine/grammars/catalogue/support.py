from rules import engine
from rules.engine.grammars.catalogue.plain_text import lines_of, read_sections


def card(text):
    """A card in its JSON form, from plain text. A line with no ending is X 25."""
    lines = lines_of(read_sections(text))
    usual = {"value": 25, "concealed": False}
    lines = [line | usual if line["value"] is None else line for line in lines]
    return {"name": "Test card", "year": None, "lines": lines}


def on_card(text, hand, winning_tile=None, options=None, **evidence):
    """The Score of a hand on a card of these lines, by default self-picked on its first tile."""
    first = hand[0] + next(letter for letter in hand if letter.isalpha())
    request = {
        "profile": "american",
        "card": card(text),
        "options": options,
        "hand": hand,
        "winning_tile": winning_tile or first,
        "evidence": {"win_by": "self_draw", **evidence},
    }
    return engine.score(request).score
