from players.access import HOST
from rules.cards.services import TypedCard, save_card, start_card
from rules.engine.grammars.catalogue.plain_text import read_sections
from tests.rules.fixtures import stored_profile

TEXT = "# Steps\n1111 2222 33 NEWS (any run) X 25\n147a 147b 147c FFFFF C 35\n"


def saved_card(club, name="Club card", text=TEXT):
    """The first version of a card of the club's."""
    stored_profile("american")
    ruleset = start_card(actor=HOST, club=club, name=name, year=None)
    card = TypedCard(name, None, read_sections(text))
    return save_card(actor=HOST, ruleset=ruleset, card=card, revision=ruleset.revision)
