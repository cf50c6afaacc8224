"""Merging two players who are one person. No game is touched, so it can always be undone."""

from django.db import transaction
from django.utils.translation import gettext as _

from players import hooks
from players.access import Actor, require_organiser
from players.errors import Refused
from players.models import Player
from players.services.roster import (
    find_player,
    lock_players,
    record_player_change,
    require_on_roster,
)


def check_merge(duplicate: Player, kept: Player) -> None:
    """Raise the `Refused` that the merge would, for its preview."""
    if duplicate == kept or duplicate.club_id != kept.club_id:
        raise Refused("invalid-merge", _("Choose two different players of this club."))
    for player in (duplicate, kept):
        require_on_roster(player)
        if player.is_anonymised:
            raise Refused("player-anonymised", _("An anonymised player cannot be merged."))
    if duplicate.user_id and kept.user_id:
        message = _("Each of these players has an account. Unlink one of the accounts first.")
        raise Refused("two-accounts", message)
    hooks.merge_checks(duplicate, kept)


@transaction.atomic
def merge_players(*, actor: Actor, duplicate: Player, kept: Player) -> None:
    """Count the duplicate's games for the kept player, who also takes over its account."""
    lock_players(duplicate, kept)
    require_organiser(actor, duplicate.club)
    check_merge(duplicate, kept)
    duplicate.duplicates.update(merged_into=kept)
    duplicate.claims.all().delete()
    # The duplicate keeps its own copy of the account, which tells an undo to hand it back.
    duplicate.merged_into = duplicate.merged_via = kept
    duplicate.save()
    if duplicate.user_id:
        kept.user_id = duplicate.user_id
        kept.claims.all().delete()
        kept.save()
    record_player_change(actor, duplicate, "player.merged", kept=kept)


@transaction.atomic
def undo_merge(*, actor: Actor, duplicate: Player) -> None:
    """Put a duplicate back on the roster, with its games and whoever had been merged into it."""
    lock_players(duplicate)
    require_organiser(actor, duplicate.club)
    kept = duplicate.merged_into
    if kept is None:
        raise Refused("not-merged", _("%(name)s is not merged.") % {"name": duplicate.name})
    if duplicate.is_anonymised:
        raise Refused("player-anonymised", _("A merge cannot be undone after anonymising."))
    namesake = find_player(duplicate.club, duplicate.name)
    if namesake is not None and namesake.name_key == duplicate.name_key:
        message = _("Another player is now called %(name)s. Rename them first.")
        raise Refused("duplicate-name", message % {"name": namesake.name})
    returning = _with_those_merged_via(duplicate, kept)
    if duplicate.user_id:
        kept.with_duplicates().exclude(pk__in=returning).update(user=None)
    Player.objects.filter(pk__in=returning).exclude(pk=duplicate.pk).update(merged_into=duplicate)
    duplicate.merged_into = duplicate.merged_via = None
    duplicate.save()
    record_player_change(actor, duplicate, "player.unmerged", kept=kept)


def _with_those_merged_via(duplicate: Player, kept: Player) -> set[int]:
    steps = list(kept.duplicates.values_list("pk", "merged_via"))
    found = {duplicate.pk}
    while more := {key for key, via in steps if via in found} - found:
        found |= more
    return found
