import gc
import math
import os
import random
from pathlib import Path

import hypothesis
import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import translation

from mahjongsite.translations import compile_translations

pytest_plugins = [
    f"tests.{file.parent.name}.fixtures"
    for file in sorted(Path(__file__).parent.glob("*/fixtures.py"))
]

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")

DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "django_db_setup"}
RANDOM = random.Random()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """A backup names the migrations that its tables stand for."""
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0)


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active, which later tests would inherit."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def no_outgoing_http(monkeypatch):
    """A stored webhook has a real service's address, which no test may reach."""
    monkeypatch.setattr("games.nights.chats.new_client", lambda: pytest.fail("It went outside."))


@pytest.fixture(autouse=True)
def cpu_allowance_lifted(monkeypatch):
    """A client or a live server that many tests share would otherwise run out of it."""
    monkeypatch.setattr("mahjongsite.cpu_allowance.SECONDS_PER_CLIENT", math.inf)


def pytest_sessionstart():
    """A fresh checkout has no compiled translations, and any test may ask for a language."""
    compile_translations(settings.LOCALE_DIR)


def pytest_configure():
    """Tokens and IDs are seeded. Or one would now and then spell what a test seeks in a page."""
    os.urandom = random._urandom = RANDOM.randbytes  # For `uuid`, and for `secrets`.


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    RANDOM.seed(f"{request.node.nodeid} {fixturedef.argname} {request.param_index}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    RANDOM.seed(item.nodeid)


def pytest_collection_finish():
    """Or the collector would walk through every module and every test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures, marker = set(item.fixturenames), item.get_closest_marker("django_db")
        if "chromium" in fixtures:
            item.add_marker("browser")
        elif (marker or DATABASE_FIXTURES & fixtures) and "sqlite_only" not in item.keywords:
            item.add_marker("postgresql")
        # The two differ most in races, locks and restores, and in what they store.
        commits = "transactional_db" in fixtures or (marker and marker.kwargs.get("transaction"))
        if commits or item.path.parent.name in ("models", "services"):
            item.add_marker("both_databases")
