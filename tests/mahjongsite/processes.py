"""Runs manage.py as a host would: in a process of its own, with the real settings."""

import os
import subprocess
import sys

from tests.support import ROOT


def start(*arguments, data_dir, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO")}
    own = {"MAHJONG_DATA_DIR": str(data_dir), "DATABASE_URL": "", "PYTHONUTF8": "1"}
    return subprocess.Popen(
        [sys.executable, ROOT / "manage.py", *arguments],
        env=inherited | own | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def finish(process):
    output, _ = process.communicate(timeout=180)
    return process.returncode, output
