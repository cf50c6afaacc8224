"""A ruleset's rules as a player looks them up."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.calculator.addresses import calculator_url
from rules.engine import Hand, RuleError, Score, parse_hand
from rules.engine.profiles import Binding
from rules.models import RulesetVersion
from rules.words import in_words, translated


def mentions(text: str, search: str) -> bool:
    """Whether every word is there, whatever its case and accents."""
    folded = _folded(text)
    return all(word in folded for word in _folded(search).split())


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class ScoredExample(NamedTuple):
    hand: Hand
    score: Score
    url: str


@dataclass(frozen=True)
class Entry:
    rule: Binding
    version: RulesetVersion

    @property
    def name(self) -> str:
        return translated(self.rule.name)

    @property
    def description(self) -> str:
        return translated(self.rule.description)

    @property
    def is_on(self) -> bool:
        return self.rule.id in self.version.runtime.profile.active_rules

    @cached_property
    def worth(self) -> str:
        rule, runtime = self.rule, self.version.runtime
        if rule.penalty:
            return " ".join(in_words(sentence, runtime) for sentence in rule.penalty.explain())
        return in_words(runtime.scorer.worth(rule), runtime) if rule.kind == "score" else ""

    @cached_property
    def replaces(self) -> list[Binding]:
        return [rule for rule in self._rules_on() if rule.id in self.rule.replaces]

    @cached_property
    def replaced_by(self) -> list[Binding]:
        return [rule for rule in self._rules_on() if self.rule.id in rule.replaces]

    def _rules_on(self) -> Iterable[Binding]:
        return self.version.runtime.profile.active_rules.values()

    @cached_property
    def example(self) -> ScoredExample | None:
        """Left out if it no longer scores this rule, as house rules may bring about."""
        example = self.rule.example
        if example is None:
            return None
        try:
            hand = parse_hand(example.hand, example.winning_tile)
            score = (
                self.version.runtime.with_options(example.options).win(hand, example.evidence).score
            )
        except RuleError:
            return None
        if not score.legal or all(line.rule != self.rule.id for line in score.lines):
            return None
        url = calculator_url(
            self.version.public_name,
            example.hand,
            example.winning_tile,
            example.evidence,
            options=example.options,
        )
        return ScoredExample(hand, score, url)

    def matches(self, search: str) -> bool:
        return mentions(f"{self.name} {self.rule.native_name} {self.description}", search)


class Section(NamedTuple):
    id: str
    heading: str
    entries: list[Entry]


def sections(version: RulesetVersion, search: str = "") -> Iterator[Section]:
    """Those that have an entry. Within each, the rules keep their order."""
    headings = {
        "score": _("What scores"),
        "penalty": _("Penalties"),
        "explanation": _("Good to know"),
        "term": _("Words at this table"),
        "off": _("Optional, and not in use"),
    }
    entries = [Entry(rule, version) for rule in version.profile.rules]
    found = [entry for entry in entries if not search or entry.matches(search)]
    for key, heading in headings.items():
        if listed := [
            entry for entry in found if key == (entry.rule.kind if entry.is_on else "off")
        ]:
            yield Section(key, heading, listed)


def named(versions: Iterable[RulesetVersion], search: str) -> list[Entry]:
    """The rules in use that go by this name, in any of these rulesets. It makes no query."""
    return [
        entry
        for version in versions
        for rule in version.runtime.profile.active_rules.values()
        if (entry := Entry(rule, version)).matches(search)
    ]
