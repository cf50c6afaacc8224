"""Requests that are each as heavy as is allowed, and never the same twice."""

import resource

from rules import engine


def cards():
    """Each line is just under the most hands that it may allow, and the card too."""
    for card in range(20):
        lines = [
            {
                "id": str(line),
                "section": "Any",
                "pattern": f"XXXXa{' ' * (card + 1)}YYYb{' ' * (line + 1)}ZZZc EE WW",
                "value": 25,
                "concealed": False,
            }
            for line in range(33)
        ]
        hand = {"hand": "1111m222p333s1133z", "winning_tile": "1z"}
        yield engine.score({"profile": "american", "card": {"name": "Any", "lines": lines}, **hand})


def options():
    hand = {"profile": "western-tm", "hand": "123456789p55777z", "winning_tile": "5z"}
    for points in range(400):
        yield engine.score(hand | {"options": {"starting_points": points}})


def patterns():
    def rule(number):
        groups = [
            {"form": "single", "suit": "a", "shared_number": "n"},
            {"form": "single", "suit": "b", "shared_number": "k"},
            {"form": "single", "suit": "c", "numbers": f"{number:o}".replace("0", "9")},
            *[{"form": "single", "honours": ["winds"]}] * 11,
        ]
        named = {"id": f"house-{number}", "name": "Ours", "value": 8}
        return named | {"predicate": "pattern", "params": {"groups": groups}}

    for first in range(0, 20 * 23, 23):
        overrides = engine.Overrides(added=[rule(first + place) for place in range(23)])
        runtime = engine.compile_profile(engine.resolve(engine.shipped_profile("mcr"), overrides))
        yield runtime.win(engine.parse_hand("123456789m123p11z", "1z"), {})


def growth(name):
    """By how many megabytes the process's peak rises."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for _answer in {"cards": cards, "options": options, "patterns": patterns}[name]():
        pass
    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1024
