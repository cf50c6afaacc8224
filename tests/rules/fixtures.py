"""Shipped profiles in the database. Load only those that the test needs: each takes a moment.

    def test_something(load_profile):
        version = load_profile("mcr")

Both kinds of database test can use them. Outside a fixture, call `stored_profile`.
"""

import pytest

from rules.engine import shipped_names
from rules.engine.profiles.shipped import shipped_document
from rules.models import RulesetVersion
from rules.services.loading import load_shipped


def stored_profile(name):
    """The version that `slug` or `slug@version` names, loaded unless it is there already."""
    document = shipped_document(name)
    stored = RulesetVersion.objects.frozen().filter(
        ruleset__slug=document.slug, number=document.version, is_local=False
    )
    return stored.first() or load_shipped(name)


@pytest.fixture
def load_profile(db):
    return stored_profile


@pytest.fixture
def ema(load_profile):
    """For a test to which any ruleset will do."""
    return load_profile("riichi-ema")


@pytest.fixture
def all_profiles(load_profile):
    """The newest version of each, by slug."""
    return {name.partition("@")[0]: load_profile(name) for name in shipped_names()}
