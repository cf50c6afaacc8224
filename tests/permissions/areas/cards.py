from tests.permissions.table import MEMBERS, ORGANISERS, Row
from tests.permissions.world import thing
from tests.rules.cards.support import TEXT, saved_card


@thing
def card_version(world):
    return saved_card(world.club)


@thing
def card(world):
    return world.card_version.ruleset.short_slug


TYPED = {"name": "Club card", "revision": 2, "text": TEXT}

ROWS = [
    Row("rules:cards:list", GET=MEMBERS),
    Row("rules:cards:new", GET=ORGANISERS, POST=ORGANISERS, data={"name": "Next card"}),
    Row("rules:cards:card", GET=MEMBERS),
    Row("rules:cards:edit", GET=ORGANISERS, POST=ORGANISERS, data=TYPED),
    Row("rules:cards:text", GET=ORGANISERS, POST=ORGANISERS, data=TYPED),
    Row("rules:cards:line", POST=ORGANISERS, data=TYPED),
    Row("rules:cards:discard", GET=ORGANISERS, POST=ORGANISERS),
]
