"""Hands and games with known answers, through `manage.py score` and `replay` on a new site."""

import json
import os
import subprocess
import sys

from tests.support import ROOT, shared_path


def undisputed_cases():
    listed = (ROOT / "tests/disputed-cases.txt").read_text(encoding="utf-8").splitlines()
    disputed = {tuple(line.split()[:2]) for line in listed}
    for file in [
        *sorted(shared_path("cases").glob("*.jsonl")),
        *sorted(shared_path("cases/more-families").glob("*.jsonl")),
    ]:
        for case in map(json.loads, filter(bytes.strip, file.read_bytes().splitlines())):
            if (file.stem, case["id"]) not in disputed:
                yield case | {"id": f"{file.stem} {case['id']}"}


def test_every_reference_case(tmp_path):
    checker, cases = shared_path("check-cases"), tmp_path / "all.jsonl"
    # In one file, since the checker starts the site afresh for each.
    cases.write_text("\n".join(map(json.dumps, undisputed_cases())))
    site = {**os.environ, "MAHJONG_DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
    site.pop("DJANGO_SETTINGS_MODULE", None)
    for command in (["manage.py", "setup"], [checker, "--python", sys.executable, cases]):
        done = subprocess.run(
            [sys.executable, *command], cwd=ROOT, env=site, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
