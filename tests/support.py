"""For tests that need something from outside the project."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("TEST_SHARED_DIR") or ROOT.parent / "shared")


def cannot_run(why):
    """Skips on a developer's machine. CI must run everything, so there it fails."""
    if os.environ.get("CI") == "true":
        pytest.fail(why, pytrace=False)
    pytest.skip(why, allow_module_level=True)


def shared_path(name):
    """A file or folder of the reference data, which is not part of the project."""
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"The reference data ({name}) is not here.", allow_module_level=True)
    return path


def shared_cases(name):
    lines = shared_path(f"cases/{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]
