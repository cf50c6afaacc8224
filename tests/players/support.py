import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.errors import Refused
from players.models import Change


@contextmanager
def refused(code, field=...):
    """The block is refused with this code, and logs no change."""
    logged = Change.objects.count()
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code
    assert field in (..., caught.value.field)
    assert Change.objects.count() == logged


def count_queries(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def race(*calls):
    """Run the calls at once, each on its own connection. Gives each result or refusal."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
