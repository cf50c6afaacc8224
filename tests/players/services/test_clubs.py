from datetime import date
from functools import partial

import pytest
from django.utils import timezone

from players.access import HOST, Actor, role_in
from players.models import Role, User
from players.services.clubs import create_club, update_club
from players.services.invitations import (
    accept_invitation,
    create_invitation,
    invitation_or_404,
    invite_first_organiser,
    join_with_new_account,
    withdraw_invitation,
)
from players.services.members import remove_member, set_role
from players.services.seasons import add_season, save_season
from tests.players.factories import PASSWORD, InvitationFactory, UserFactory, organiser_of
from tests.players.support import race, refused

pytestmark = pytest.mark.django_db


def test_a_club_gets_a_free_address_from_its_name():
    names = ["Café Øst!", "cafe ost", "Local", "麻雀", "雀荘"]
    slugs = [create_club(actor=HOST, name=name).slug for name in names]
    assert slugs == ["cafe-ost", "cafe-ost-2", "local-2", "club", "club-2"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"slug": "local"}, "duplicate-slug"),
        ({"slug": "Sparrows"}, "duplicate-slug"),
        ({"slug": "a.b"}, "invalid-slug"),
        ({"time_zone": "Mars/Olympus"}, "unknown-time-zone"),
    ],
)
def test_a_bad_club_is_refused(club, fields, code):
    with refused(code, *fields):
        create_club(actor=HOST, name="New", **fields)


def test_each_changed_setting_is_logged(club):
    update_club(actor=HOST, club=club, name=club.name, time_zone="Asia/Tokyo", is_public=True)
    assert {change.action for change in club.changes.all()} == {
        "club.time_zone_set",
        "club.made_public",
    }


def test_seasons_do_not_overlap(club):
    add = partial(add_season, actor=HOST, club=club)
    spring = add(name="Spring", starts_on=date(2025, 3, 1), ends_on=date(2025, 5, 31))
    with refused("seasons-overlap", "starts_on"):
        add(name="Summer", starts_on=date(2025, 5, 31), ends_on=date(2025, 8, 31))
    with refused("invalid-dates"):
        add(name="Summer", starts_on=date(2025, 8, 31), ends_on=date(2025, 6, 1))
    june = date(2025, 6, 1)
    assert club.season_of(june) is None
    save_season(actor=HOST, season=spring, name="Spring", starts_on=spring.starts_on, ends_on=june)
    assert club.season_of(june) == spring


def test_the_last_organiser_can_neither_step_down_nor_leave(club, organiser, member):
    actor = Actor(organiser)
    with refused("last-organiser"):
        set_role(actor=actor, club=club, user=organiser, role=Role.MEMBER)
    with refused("last-organiser"):
        remove_member(actor=actor, club=club, user=organiser)
    set_role(actor=actor, club=club, user=member, role=Role.ORGANISER)
    remove_member(actor=actor, club=club, user=organiser)
    assert role_in(actor, club) is None


def test_two_organisers_who_demote_each_other_at_once_leave_one(transactional_db, club):
    one, other = organiser_of(club), organiser_of(club)
    demote = partial(set_role, club=club, role=Role.MEMBER)
    race(
        partial(demote, actor=Actor(one), user=other), partial(demote, actor=Actor(other), user=one)
    )
    assert club.memberships.filter(role=Role.ORGANISER).count() == 1


def test_a_removed_organiser_cannot_come_back_by_their_own_invitation(club, organiser):
    invitation = create_invitation(actor=Actor(organiser), club=club, role=Role.ORGANISER)
    remove_member(actor=Actor(organiser_of(club)), club=club, user=organiser)
    with refused("invitation-withdrawn"):
        accept_invitation(actor=Actor(organiser), invitation=invitation)


def test_an_invitation_for_everyone_works_until_it_is_withdrawn(club):
    invitation = create_invitation(actor=HOST, club=club, single_use=False)
    for user in UserFactory.create_batch(2):
        accept_invitation(actor=Actor(user), invitation=invitation)
    assert club.memberships.count() == 2
    withdraw_invitation(actor=HOST, invitation=invitation)
    with refused("invitation-withdrawn"):
        accept_invitation(actor=Actor(UserFactory()), invitation=invitation)


def test_a_personal_invitation_hands_over_its_player_once(club, roster):
    invitation = create_invitation(actor=HOST, club=club, player=roster[0], single_use=False)
    user = join_with_new_account(invitation=invitation, username="ann", password=PASSWORD)
    assert user.players.get() == roster[0]
    with refused("invitation-used"):
        join_with_new_account(invitation=invitation, username="eve", password=PASSWORD)
    assert list(User.objects.all()) == [user]


def test_an_expired_invitation_is_refused(club):
    invitation = InvitationFactory(club=club, expires_at=timezone.now())
    with refused("invitation-expired"):
        accept_invitation(actor=Actor(UserFactory()), invitation=invitation)


def test_an_organiser_who_tries_their_link_neither_uses_it_up_nor_loses_their_role(club, organiser):
    invitation = InvitationFactory(club=club)
    accept_invitation(actor=Actor(organiser), invitation=invitation)
    assert invitation.is_open
    assert role_in(Actor(organiser), club) is Role.ORGANISER


def test_a_single_invitation_admits_one_of_several_at_once(transactional_db, club):
    token = InvitationFactory(club=club).token

    def accept(user):
        accept_invitation(actor=Actor(user), invitation=invitation_or_404(token))

    race(*(partial(accept, user) for user in UserFactory.create_batch(4)))
    assert club.memberships.count() == 1


def test_the_administrator_invites_only_a_clubs_first_organiser(club, administrator):
    invitation = invite_first_organiser(actor=Actor(administrator), club=club)
    user = join_with_new_account(invitation=invitation, username="olive", password=PASSWORD)
    assert role_in(Actor(user), club) is Role.ORGANISER
    with refused("organisers-only"):
        invite_first_organiser(actor=Actor(administrator), club=club)
