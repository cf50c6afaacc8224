"""Today's code against release 0.1.0, each in a process of its own, taking turns.

Every other module here with a `rows()` is a workload. It is copied into the release's tree, so it
may use only what both have. RELEASE_WORK=table,events chooses some of them.

    def rows():
        client, path = ...  # The database is migrated, and has the shipped profiles.
        yield Row("a club's records", lambda: fetch(client, path), target=4)
"""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

RELEASE = "3f84184"
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


class Row(NamedTuple):
    title: str
    work: Callable[[], object]  # Timed, in processor time. The best round counts.
    target: float | None = None  # How many times as fast as the release.
    rounds: int = 5
    before: Callable[[], object] = lambda: None  # Untimed, before each round.


def extract_release(folder):
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, tree := folder / "release")
    shutil.copytree(HERE, tree / HERE.relative_to(ROOT))
    return tree


@contextmanager
def started(tree, workload):
    """Yields a function that sends the worker an order, and returns its answer."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "benchmarks.release.worker", workload]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        variables = os.environ | {"MAHJONG_DATA_DIR": data}
        with subprocess.Popen(command, cwd=tree, env=variables, **pipes) as worker:

            def ask(order):
                print(order, file=worker.stdin, flush=True)
                if not (answer := worker.stdout.readline()):
                    raise RuntimeError(f"The workload {workload} failed in {tree}.")
                return json.loads(answer)

            yield ask


def compare(workload, release):
    with ExitStack() as stack:
        today, then = (stack.enter_context(started(tree, workload)) for tree in (ROOT, release))
        while (row := today("next")) and then("next"):
            title, target, rounds = row
            timings = [(today("time"), then("time")) for _ in range(rounds)]
            ours, theirs = map(min, zip(*timings, strict=True))
            is_met = target and theirs / ours >= target
            verdict = f" (target {target:g}×: {'met' if is_met else 'MISSED'})" if target else ""
            print(f"  {title}: {theirs / ours:.2f}× the speed of the release{verdict}")
            print(f"    {ours * 1000:,.1f} against {theirs * 1000:,.1f} ms", flush=True)


def workloads():
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return [name for name in names if hasattr(import_module(f"{__name__}.{name}"), "rows")]


def run():
    chosen = os.environ.get("RELEASE_WORK")
    with tempfile.TemporaryDirectory() as folder:
        release = extract_release(Path(folder))
        for workload in chosen.split(",") if chosen else workloads():
            compare(workload, release)
