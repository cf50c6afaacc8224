"""Telling balances, results, places and seats apart by their figures."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from games.imports.choices import DecimalMark, Role
from games.imports.sheets.numbers import parse_number
from games.imports.sheets.table import Kind, Sample
from games.imports.sheets.vocabulary import Term

Series = Sequence[Sample]  # The columns that give the same figure for different players.
FIGURE_TERMS = (Term.SCORE, Term.RESULT, Term.BALANCE)


def assign_roles(all_series: Sequence[Series], mark: DecimalMark) -> list[tuple[Series, Role]]:
    """At most one series for each of seat, place, balance and result."""
    chosen: dict[Role, Series] = {}
    scores = []
    for series in all_series:
        term, numbers = series[0].header.term, _numbers(series, mark)
        if term is Term.SEAT or any(sample.holds_winds for sample in series):
            chosen.setdefault(Role.SEAT, series)
        elif term is Term.PLACE or (term not in FIGURE_TERMS and _are_places(numbers)):
            chosen.setdefault(Role.PLACE, series)
        elif numbers:
            scores.append(series)
    labelled = [series for series in scores if series[0].header.term in FIGURE_TERMS]
    scores = sorted(labelled or scores, key=lambda series: -_size(_numbers(series, mark)))
    if scores:
        largest, others = scores[0], scores[1:]
        numbers = _numbers(largest, mark)
        whole = sum(number.denominator == 1 for number in numbers) > 0.9 * len(numbers)
        named = [series for series in others if series[0].header.term is Term.RESULT]
        term = largest[0].header.term
        if whole and (
            term is Term.BALANCE or _are_balances(numbers) or (others and term is not Term.RESULT)
        ):
            chosen[Role.BALANCE] = largest
            if others:
                chosen[Role.RESULT] = (named or others)[0]
        else:
            chosen[Role.RESULT] = named[0] if named and term is not Term.RESULT else largest
    return [(series, role) for role, series in chosen.items()]


def may_hold_figures(sample: Sample) -> bool:
    term = sample.header.term
    if term in (Term.SEAT, Term.PLACE, *FIGURE_TERMS):
        return sample.kind is not Kind.DATE
    return sample.holds_winds or (sample.kind is Kind.NUMBER and term in (None, Term.NAME))


def _numbers(series: Series, mark: DecimalMark) -> list[Fraction]:
    parsed = (parse_number(value, mark) for sample in series for value in sample.values)
    return [number for number in parsed if number is not None]


def _size(numbers: list[Fraction]) -> Fraction:
    return median(map(abs, numbers))


def _are_places(numbers: list[Fraction]) -> bool:
    return {1, 2} <= set(numbers) <= {1, 2, 3, 4, 5}


def _are_balances(numbers: list[Fraction]) -> bool:
    """Results are spread round zero, and balances round what the players started with."""
    return median(numbers) >= 100 and sum(numbers) > 0.6 * sum(map(abs, numbers))
