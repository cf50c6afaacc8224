import logging

import pytest

from stats.rollup import drain
from tests.permissions.table import all_rows
from tests.permissions.world import World, rolled_back


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    all_rows()  # Importing the areas registers their things.
    logging.disable(logging.WARNING)  # Thousands of refusals would bury a failure.
    with django_db_blocker.unblock(), rolled_back():
        world = World()
        drain(world.club)  # Or each request would bring the statistics up to date again.
        yield world
    logging.disable(logging.NOTSET)
