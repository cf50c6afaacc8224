"""MCR beside PyMahjongGB, and the slowest hand of each accumulator profile beside its mean."""

import json
import time
from statistics import fmean

from benchmarks.scoring import as_line, find, hands_of
from benchmarks.timing import compare
from rules import engine
from rules.management.lines import answer_line

HANDS = 2000
MOST_OVER_THE_MEAN = 50
# One suit can be read in the most ways.
AWKWARD = {
    14: ("11122233344455m", "22223333444455p", "11123456789999s", "22334455667788m"),
    17: ("11122233344455566m", "22233344455566677p", "11112222333344445s"),
}


def _beside_pymahjonggb():
    from MahjongGB import MahjongFanCalculator

    from tests.rules.engine.grammars.accumulator import oracle

    requests = list(oracle.mil_requests(HANDS, seed=1))
    runtime = find("mcr").with_options(oracle.MIL)
    ours = [(engine.parse_hand(r["hand"], r["winning_tile"]), r["evidence"]) for r in requests]
    theirs = [oracle.their_arguments(request) for request in requests]
    compare(
        "MCR, from tiles already read to a score",
        ours=lambda: [runtime.win(hand, evidence) for hand, evidence in ours],
        baseline=lambda: [MahjongFanCalculator(*arguments) for arguments in theirs],
        baseline_name="PyMahjongGB (C++)",
        count=HANDS,
        unit="hands",
    )


def _seconds(line):
    """The best of three, so that a pause of the machine is not taken for a slow hand."""
    timings = []
    for _ in range(3):
        start = time.perf_counter()
        answer_line(line, engine.score, find)
        timings.append(time.perf_counter() - start)
    return min(timings)


def _slowest_hand(slug):
    usual = {line: _seconds(line) for line in hands_of(slug)}
    awkward = [
        as_line({"profile": slug, "hand": hand, "winning_tile": rank + hand[-1]})
        for hand in AWKWARD[find(slug).scorer.size]
        for rank in set(hand[:-1])
    ]
    timings = usual | {line: _seconds(line) for line in awkward}
    slowest = max(timings, key=timings.get)
    ratio = timings[slowest] / fmean(usual.values())
    verdict = "met" if ratio <= MOST_OVER_THE_MEAN else "MISSED"
    print(f"  {slug}: the slowest hand takes {ratio:.1f}× the mean", end=" ")
    print(f"(at most {MOST_OVER_THE_MEAN}×: {verdict}), {json.loads(slowest)['hand']}")


def run():
    try:
        _beside_pymahjonggb()
    except ImportError:
        print("  PyMahjongGB is not installed, so MCR is not compared with it.")
    for slug in dict.fromkeys(name.partition("@")[0] for name in engine.shipped_names()):
        if find(slug).profile.grammar == "accumulator":
            _slowest_hand(slug)
