from players.access import HOST
from rules.api.views import A_GAME, A_HAND
from rules.services.club_rules import create_ruleset, freeze_draft
from tests.permissions.table import EVERYONE, MEMBERS, Row
from tests.permissions.world import thing
from tests.rules.fixtures import stored_profile


@thing
def shipped_version(world):
    return stored_profile(A_HAND["profile"])


@thing
def club_version(world):
    ruleset = create_ruleset(actor=HOST, club=world.club, name="Walked", base=world.shipped_version)
    return freeze_draft(actor=HOST, ruleset=ruleset, revision=ruleset.revision)


ROWS = [
    Row("rules-api:score", POST=EVERYONE, data=A_HAND),
    Row("rules-api:replay", POST=EVERYONE, data=A_GAME),
    Row("rules-api:profiles", GET=EVERYONE),
    Row(
        "rules-api:profile",
        case="the site's",
        GET=EVERYONE,
        args={"name": lambda world: world.shipped_version.public_name},
    ),
    Row(
        "rules-api:profile",
        case="a club's",
        GET=MEMBERS,
        when_public={"GET": EVERYONE},
        args={"name": lambda world: world.club_version.public_name},
    ),
]
