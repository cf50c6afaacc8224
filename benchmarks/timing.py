"""Speed as a ratio to a baseline in the same run, which says more than seconds on one machine."""

import gc
import time


def seconds(work, clock=time.process_time):
    gc.collect()
    start = clock()
    work()
    return clock() - start


def compare(title, *, ours, baseline, baseline_name, count, unit, rounds=3, target=None):
    """Times two callables that each handle `count` units, then prints and returns our speed-up.

    They take turns and the best round of each counts, so that a busy machine wrongs neither.
    """
    timings = [(seconds(ours), seconds(baseline)) for _ in range(rounds)]
    our_best, baseline_best = map(min, zip(*timings, strict=True))
    ratio = baseline_best / our_best
    verdict = f" (target {target:g}×: {'met' if ratio >= target else 'MISSED'})" if target else ""
    print(f"  {title}: {ratio:.2f}× the speed of {baseline_name}{verdict}")
    print(f"    {count / our_best:,.0f} against {count / baseline_best:,.0f} {unit} a second")
    return ratio
