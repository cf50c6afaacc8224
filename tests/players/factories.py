from datetime import date, timedelta

import factory
from django.utils import timezone
from factory.django import DjangoModelFactory, Password

from players.models import Club, Invitation, Membership, Player, Role, Season, User

PASSWORD = "four winds and a pair"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    password = Password(PASSWORD)


class ClubFactory(DjangoModelFactory):
    class Meta:
        model = Club

    slug = factory.Sequence(lambda n: f"club-{n}")
    name = factory.Sequence(lambda n: f"Club {n}")


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    club = factory.SubFactory(ClubFactory)
    user = factory.SubFactory(UserFactory)


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player

    club = factory.SubFactory(ClubFactory)
    name = factory.Sequence(lambda n: f"Player {n}")


class SeasonFactory(DjangoModelFactory):
    class Meta:
        model = Season

    club = factory.SubFactory(ClubFactory)
    starts_on = factory.Sequence(lambda n: date(2000 + n, 1, 1))
    ends_on = factory.LazyAttribute(lambda season: date(season.starts_on.year, 12, 31))
    name = factory.LazyAttribute(lambda season: str(season.starts_on.year))


class InvitationFactory(DjangoModelFactory):
    class Meta:
        model = Invitation

    club = factory.SubFactory(ClubFactory)
    expires_at = factory.LazyFunction(lambda: timezone.now() + timedelta(days=7))


def member_of(club, **fields):
    """A new account that is a member of the club."""
    return MembershipFactory(club=club, user=UserFactory(**fields)).user


def organiser_of(club, **fields):
    """A new account that is an organiser of the club."""
    return MembershipFactory(club=club, user=UserFactory(**fields), role=Role.ORGANISER).user
