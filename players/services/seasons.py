from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from players.access import Actor, require_organiser
from players.changes import record_change
from players.errors import Refused
from players.models import Club, Season
from players.names import clean_name, name_key
from players.services.locks import lock_club


def add_season(*, actor: Actor, club: Club, name: str, starts_on: date, ends_on: date) -> Season:
    season = Season(club=club)
    return save_season(actor=actor, season=season, name=name, starts_on=starts_on, ends_on=ends_on)


@transaction.atomic
def save_season(
    *, actor: Actor, season: Season, name: str, starts_on: date, ends_on: date
) -> Season:
    lock_club(season.club)
    require_organiser(actor, season.club)
    name = clean_name(name)
    if ends_on < starts_on:
        raise Refused("invalid-dates", _("The last day cannot be before the first."), "ends_on")
    for other in season.club.seasons.exclude(public_id=season.public_id):
        if name_key(other.name) == name_key(name):
            raise Refused("duplicate-name", _("There is a season of this name already."), "name")
        if other.starts_on <= ends_on and starts_on <= other.ends_on:
            message = _("These days overlap the season %(name)s.") % {"name": other.name}
            field = "starts_on" if other.starts_on <= starts_on else "ends_on"
            raise Refused("seasons-overlap", message, field)
    action = "season.changed" if season.pk else "season.added"
    season.name, season.starts_on, season.ends_on = name, starts_on, ends_on
    season.save()
    _log(actor, season, action)
    return season


@transaction.atomic
def delete_season(*, actor: Actor, season: Season) -> None:
    """A season is only a run of days, so its games stay."""
    require_organiser(actor, season.club)
    _log(actor, season, "season.deleted")
    season.delete()


def _log(actor: Actor, season: Season, action: str) -> None:
    details = {"name": season.name, "starts_on": season.starts_on, "ends_on": season.ends_on}
    record_change(actor=actor, club=season.club, action=action, subject=season, details=details)
