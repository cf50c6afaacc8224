"""Short ways to put a draft or a club's version in the database."""

from players.access import HOST
from rules.engine import score
from rules.lookup import finder
from rules.services import club_rules, curating

# Riichi, all simples, pinfu and a mixed triple run, on West's discard.
HAND = {
    "hand": "234m234p234567s55p",
    "winning_tile": "7s",
    "evidence": {"seat_wind": "south", "discarder": "west", "riichi": "riichi"},
}


def scored(name, actor=HOST):
    return score({"profile": name, **HAND}, finder(actor)).score


def draft_of(version):
    return curating.copy_to_draft(actor=HOST, version=version)


def published(draft):
    draft.ruleset.refresh_from_db()
    return curating.publish(actor=HOST, draft=draft, revision=draft.ruleset.revision)


def house_rules(club, base, name="Thursday", **overrides):
    ruleset = club_rules.create_ruleset(
        actor=HOST, club=club, name=name, base=base, overrides=overrides
    )
    return club_rules.freeze_draft(actor=HOST, ruleset=ruleset, revision=ruleset.revision)


def typed_card(club, american, name="Our card"):
    card = american.profile.config.to_json()["card"]
    return house_rules(club, american, name, card=card)
