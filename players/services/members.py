"""Roles in a club, which never loses its last organiser."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from players.access import Actor, require_organiser
from players.changes import record_change
from players.errors import Conflict, Refused
from players.models import Club, Membership, Role, User
from players.services.locks import lock_club


@transaction.atomic
def set_role(*, actor: Actor, club: Club, user: User, role: Role) -> None:
    lock_club(club)
    require_organiser(actor, club)
    membership = _membership(club, user)
    if role == membership.role:
        return
    if role == Role.MEMBER:
        _stand_down(membership)
    membership.role = role
    membership.save()
    action = "member.promoted" if role == Role.ORGANISER else "member.demoted"
    record_change(actor=actor, club=club, action=action, subject=user, details={"user": user})


@transaction.atomic
def remove_member(*, actor: Actor, club: Club, user: User) -> None:
    """Take an account out of a club, or leave it oneself. The player and their games stay."""
    lock_club(club)
    if actor.user != user:
        require_organiser(actor, club)
    membership = _membership(club, user)
    _stand_down(membership)
    membership.delete()
    user.claims.filter(player__club=club).delete()
    club.players.filter(user=user).update(user=None)
    action = "member.left" if actor.user == user else "member.removed"
    record_change(actor=actor, club=club, action=action, subject=user, details={"user": user})


def has_organiser(club: Club) -> bool:
    return club.memberships.filter(role=Role.ORGANISER).exists()


def _membership(club: Club, user: User) -> Membership:
    membership = club.memberships.filter(user=user).first()
    if membership is None:
        raise Conflict("not-a-member", _("This account is no longer a member of the club."))
    return membership


def _stand_down(membership: Membership) -> None:
    if membership.role != Role.ORGANISER:
        return
    club = membership.club
    if not club.memberships.filter(role=Role.ORGANISER).exclude(pk=membership.pk).exists():
        message = _("%(club)s needs an organiser. Make another member an organiser first.")
        raise Refused("last-organiser", message % {"club": club.name})
    # They have seen these links, and could let themselves back in with one.
    known = Q(role=Role.ORGANISER) | Q(created_by=membership.user)
    club.invitations.filter(known).update(is_withdrawn=True)
