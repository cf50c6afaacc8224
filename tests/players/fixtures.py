"""A private club and an account in each role. `Actor(organiser)` acts as one in a service."""

import pytest
from django.utils import timezone

from tests.players.factories import ClubFactory, PlayerFactory, UserFactory, member_of, organiser_of


@pytest.fixture(autouse=True)
def _default_time_zone():
    """`club_or_404` activates a club's zone, and outside a request nothing resets it."""
    yield
    timezone.deactivate()


@pytest.fixture
def club(db):
    return ClubFactory(slug="sparrows", name="The Sparrows", time_zone="Europe/Amsterdam")


@pytest.fixture
def other_club(db):
    return ClubFactory(slug="dragons", name="The Dragons")


@pytest.fixture
def organiser(club):
    return organiser_of(club, username="olive")


@pytest.fixture
def member(club):
    return member_of(club, username="mina")


@pytest.fixture
def outsider(other_club):
    """An organiser, but of another club."""
    return organiser_of(other_club, username="otto")


@pytest.fixture
def curator(db):
    return UserFactory(username="cora", is_curator=True)


@pytest.fixture
def administrator(db):
    return UserFactory(username="ada", is_superuser=True)


@pytest.fixture
def roster(club):
    """Four players without accounts."""
    return [PlayerFactory(club=club, name=name) for name in ("Ann", "Bo", "Chen", "Dara")]
