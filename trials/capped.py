"""Work on a throwaway site in a process of its own, with little memory and time. Needs Unix."""

import logging
import multiprocessing
import os
import resource
import signal
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any, NamedTuple

import django
from django.core.management import call_command

MEGABYTES = 2000  # Of address space, which is well above what is in use.


class Hang(BaseException):
    """No `Exception`, so that the code on trial cannot swallow it."""


class Measured(NamedTuple):
    result: Any
    seconds: float
    megabytes: int


@contextmanager
def seconds_at_most(seconds):
    """Of the processor's time, so that a busy machine fails nothing."""

    def give_up(*_):
        raise Hang(f"over {seconds} s")

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def origin_of(error):
    """The same for all inputs that meet one fault."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "/lib/" not in frame.filename] or frames
    place = [frame for frame in ours if frame.name != "give_up"][-1]
    return f"{type(error).__name__} at {os.path.relpath(place.filename)}:{place.lineno}"


def in_capped_process(function, *arguments, cluster=None, migrated=True):
    """Calls "module:function" with the tests' settings, on the cluster or on a new SQLite file."""
    spawn, url = multiprocessing.get_context("spawn"), cluster.url if cluster else ""
    with ProcessPoolExecutor(1, spawn) as pool:
        return pool.submit(_call, function, arguments, url, migrated).result()


def _call(function, arguments, url, migrated):
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES * 2**20,) * 2)
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL=url)
    django.setup()
    logging.disable(logging.CRITICAL)
    if migrated:
        call_command("migrate", verbosity=0)
    work, start = resolve_name(function), time.process_time()
    result = work(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return Measured(result, time.process_time() - start, peak)
