from datetime import timedelta

import pytest

from games.events.services import referees
from games.events.services.referees import accept_refereeing, add_referee, remove_referee
from players.access import HOST, Actor
from players.errors import Forbidden, Refused
from players.models import Role
from players.services.members import set_role
from players.services.passwords import make_reset_link
from tests.games.events.support import event_of


@pytest.fixture
def event(other_club):
    return event_of(other_club, players=0)


@pytest.fixture
def token(event, member):
    return add_referee(actor=HOST, event=event, username=member.username)


def test_an_outsider_keeps_their_organisers_help_until_they_accept(
    club, organiser, member, event, token
):
    assert not event.referees.exists()
    assert make_reset_link(actor=Actor(organiser), club=club, user=member)
    accept_refereeing(actor=Actor(member), event=event, token=token)
    assert event.referees.get() == member
    with pytest.raises(Refused, match="rights outside"):
        make_reset_link(actor=Actor(organiser), club=club, user=member)


def test_an_invitation_is_for_one_account_and_one_event(organiser, member, event, token):
    for user, at in [(organiser, event), (member, event_of(event.club, players=0))]:
        with pytest.raises(Forbidden, match="another account"):
            accept_refereeing(actor=Actor(user), event=at, token=token)


def test_an_invitation_is_no_way_back(member, event, token):
    accept_refereeing(actor=Actor(member), event=event, token=token)
    remove_referee(actor=HOST, event=event, user=member)
    with pytest.raises(Forbidden, match="expired"):
        accept_refereeing(actor=Actor(member), event=event, token=token)


def test_an_invitation_expires(member, event, token, monkeypatch):
    monkeypatch.setattr(referees, "INVITATION_LASTS", timedelta(seconds=-1))
    with pytest.raises(Forbidden, match="expired"):
        accept_refereeing(actor=Actor(member), event=event, token=token)


def test_an_invitation_dies_when_the_organisers_change(club, member, outsider):
    event = event_of(club, players=0)
    token = add_referee(actor=HOST, event=event, username=outsider.username)
    set_role(actor=HOST, club=club, user=member, role=Role.ORGANISER)
    with pytest.raises(Forbidden, match="expired"):
        accept_refereeing(actor=Actor(outsider), event=event, token=token)
