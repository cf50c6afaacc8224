"""Which rulesets a club usually plays. They are offered first wherever a game begins."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from players.access import Actor, require_organiser
from players.changes import record_change
from players.errors import Refused
from players.models import Club
from players.services.locks import lock_club
from rules.lookup import versions_for


@transaction.atomic
def set_usual_rulesets(*, actor: Actor, club: Club, slugs: Sequence[str]) -> None:
    """The most usual comes first. Each follows its ruleset's newest version."""
    lock_club(club)
    require_organiser(actor, club)
    club.refresh_from_db()
    names = {version.ruleset.slug: version.ruleset.name for version in versions_for(actor, club)}
    slugs = list(dict.fromkeys(slugs))
    if not slugs or not names.keys() >= set(slugs):
        raise Refused("unknown-profile", _("Choose from the rules on offer."), "ruleset")
    if slugs != club.usual_rulesets:
        club.usual_rulesets = slugs
        club.save(update_fields=["usual_rulesets"])
        details = {"rules": [{"text": names[slug]} for slug in slugs]}
        record_change(
            actor=actor, club=club, action="club.rules_set", subject=club, details=details
        )
