"""The memory of `manage.py score` after a million lines, beside that after the first few."""

import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from threading import Thread

from django.core.management import call_command

from benchmarks.scoring import hands_of
from tests.support import ROOT

FEW, MANY = 20_000, 1_000_000


def _resident_megabytes(pid):
    fields = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(fields["VmHWM"].split()[0]) / 1024


def _feed(pipe):
    pipe.writelines(line + b"\n" for line in islice(cycle(hands_of("riichi-tenhou")), MANY))
    pipe.flush()


def run():
    if not Path("/proc/self/status").exists():
        print("  Memory is read from /proc, which this system lacks.")
        return
    call_command("setup", verbosity=0)
    command, peaks = [sys.executable, ROOT / "manage.py", "score"], {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        Thread(target=_feed, args=[process.stdin]).start()
        for count, _answer in enumerate(islice(process.stdout, MANY), 1):
            if count in (FEW, MANY):
                peaks[count] = _resident_megabytes(process.pid)
    print(f"  After {MANY:,} lines: {peaks[MANY] / peaks[FEW]:.2f}× the memory after {FEW:,}")
    print(f"    {peaks[MANY]:.0f} against {peaks[FEW]:.0f} MB")
