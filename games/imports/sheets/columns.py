"""Guessing what each column means, from its header where that is known and from its cells."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from games.imports.choices import Column, DecimalMark, Role
from games.imports.sheets.dates import parse_date
from games.imports.sheets.figures import FIGURE_TERMS, Series, assign_roles, may_hold_figures
from games.imports.sheets.numbers import parse_number
from games.imports.sheets.table import Kind, Sample
from games.imports.sheets.vocabulary import Term

Guess = dict[int, Column]

_PLAIN_ROLES = {
    Term.GAME: Role.GAME,
    Term.NUMBER: Role.GAME,
    Term.SEASON: Role.SEASON,
    Term.STATUS: Role.STATUS,
}
_DEAL_ROLES = {
    Term.WINNER: Role.WINNER,
    Term.DISCARDER: Role.DISCARDER,
    Term.HAND_VALUE: Role.HAND_VALUE,
    Term.DEAL: Role.DEAL,
}


def guess_columns(samples: list[Sample], mark: DecimalMark) -> tuple[Column, ...]:
    guess: Guess = {}
    if date := _date_column(samples):
        guess[date.index] = Column(role=Role.DATE)
    for sample in samples:
        header = sample.header
        if header.term in _PLAIN_ROLES and header.is_known and not header.slot:
            guess.setdefault(sample.index, Column(role=_PLAIN_ROLES[header.term]))
    free = [sample for sample in samples if sample.index not in guess]
    names = _name_columns(free)
    players = _player_columns(free)
    if len(names) > 1:
        guess |= _row_per_game(names, free, mark)
    elif sum(map(len, players)) > 2 and not (names and names[0].header.term is Term.NAME):
        deals = _has_deals(free)
        guess |= _row_per_deal(players, samples) if deals else _column_per_player(players, mark)
    elif names:
        guess = _row_per_result(names[0], samples, guess, mark)
    elif sum(map(len, players)) == 2:
        guess |= _column_per_player(players, mark)
    return tuple(guess.get(sample.index, Column()) for sample in samples)


def _date_column(samples: list[Sample]) -> Sample | None:
    labelled = [
        sample
        for sample in samples
        if sample.header.term is Term.DATE and any(map(parse_date, sample.values))
    ]
    by_content = [sample for sample in samples if _holds_dates(sample)]
    unreadable = [s for s in samples if s.header.means(Term.DATE) and s.values]
    return next(iter(labelled + by_content + unreadable), None)


def _holds_dates(sample: Sample) -> bool:
    if sample.kind is Kind.DATE:  # But 1-2 may be a round and a table, and 24/25 a season.
        full = any((date := parse_date(v)) and len(date.parts) == 3 for v in sample.values)
        return full or sample.header.term not in (Term.GAME, Term.SEASON, Term.NUMBER, Term.DEAL)
    if sample.header.term or not sample.values:
        return False
    if all(re.fullmatch(r"20\d{6}", value) and parse_date(value) for value in sample.values):
        return True
    # A spreadsheet's day numbers, which unlike balances are not in hundreds and keep their order.
    ordered = sample.values in (sorted(sample.values), sorted(sample.values, reverse=True))
    days = all(re.fullmatch(r"4\d{4}", value) for value in sample.values)
    return days and ordered and not all(value.endswith("00") for value in sample.values)


def _name_columns(free: list[Sample]) -> list[Sample]:
    texts = [sample for sample in free if sample.kind is Kind.TEXT]
    labelled = [
        sample
        for sample in texts
        if sample.header.means(Term.NAME)
        or (
            sample.header.slot
            and sample.header.means(Term.PLACE, Term.SEAT)
            and not sample.holds_winds
        )
        or (sample.header.is_known and sample.header.term is None)
    ]
    if len(labelled) > 2:
        slotted = [sample for sample in labelled if sample.header.slot]
        winner = [sample for sample in texts if sample.header.means(Term.WINNER)]
        runners_up = {sample.header.slot for sample in slotted} == {("place", n) for n in (1, 2, 3)}
        return winner[:1] + slotted if runners_up else slotted if len(slotted) > 2 else labelled
    texts = [
        sample
        for sample in texts[:50]
        if sample in labelled or not (sample.holds_winds or sample.header.is_known)
    ]
    numeric = {sample.index for sample in free if sample.kind is Kind.NUMBER}
    scored = max(([s for s in texts if s.index + side in numeric] for side in (1, -1)), key=len)
    pooled = [s for s in texts if any(s is not o and set(s.values) & set(o.values) for o in texts)]
    for group in map(_without_echoes, (scored, pooled, [] if labelled else texts)):
        has_figures = sum(map(may_hold_figures, free)) >= len(group)
        if 2 < len(group) < 7 and (has_figures or len(pooled) > 2):
            return group
    if len(labelled) == 2 and all(sample.header.slot for sample in labelled):
        return labelled
    return sorted(labelled or texts, key=_repeats_running)[:1]


def _repeats_running(sample: Sample) -> int:
    """A game's label or its venue repeats from row to row. A player's name does not."""
    return sum(above == below for above, below in pairwise(sample.cells))


def _without_echoes(group: list[Sample]) -> list[Sample]:
    """Drop a column, such as the scorer's, that names someone who is in the row already."""

    def echoes(sample: Sample) -> int:
        others = [other for other in group if other is not sample]
        return sum(
            bool(cell) and any(other.cells[row] == cell for other in others)
            for row, cell in enumerate(sample.cells)
        )

    if len(group) > 4 and echoes(worst := max(group, key=echoes)) > len(worst.cells) / 2:
        return [sample for sample in group if sample is not worst]
    return group


def _row_per_game(names: list[Sample], free: list[Sample], mark: DecimalMark) -> Guess:
    slots = [name.header.slot for name in names]
    figures = [sample for sample in free if sample not in names and may_hold_figures(sample)]
    all_series: list[Series] = []
    if all(slots) and len(set(slots)) == len(slots):
        names = sorted(names, key=lambda name: name.header.slot or ("", 0))
        all_series = _series_by_header(names, figures)
    all_series = all_series or _series_by_position(names, figures)
    guess = {name.index: Column(role=Role.NAME, slot=slot) for slot, name in enumerate(names)}
    for series, role in assign_roles(all_series, mark):
        guess |= {sample.index: Column(role=role, slot=slot) for slot, sample in enumerate(series)}
    return guess


def _series_by_header(names: list[Sample], figures: list[Sample]) -> list[Series]:
    """Scr-E belongs with Scr-S, and to the name under E."""
    numbers = [name.header.slot[1] for name in names if name.header.slot]
    groups: dict[tuple[object, ...], dict[int, Sample]] = defaultdict(dict)
    seen: Counter[object] = Counter()
    for sample in figures:
        header = sample.header
        if header.slot:
            label = (header.term, header.rest.casefold())
            seen[label, header.slot] += 1
            groups[*label, seen[label, header.slot]][header.slot[1]] = sample
    return [
        [group[number] for number in numbers]
        for group in groups.values()
        if set(numbers) <= group.keys()
    ]


def _series_by_position(names: list[Sample], figures: list[Sample]) -> list[Series]:
    """Either each name has its figures beside it, or the names are followed by blocks of them."""
    starts = sorted(name.index for name in names)

    def between(start: float, end: float) -> list[Sample]:
        return [sample for sample in figures if start < sample.index < end]

    after = {start: between(start, end) for start, end in pairwise([*starts, float("inf")])}
    before = {end: between(start, end)[::-1] for start, end in pairwise([-1, *starts])}
    for beside in (after, before):
        if all(beside.values()):
            return list(zip(*(beside[name.index] for name in names), strict=False))
    block, size = after[starts[-1]] or between(-1, starts[0])[-len(names) :], len(names)
    return [block[start : start + size] for start in range(0, len(block) - size + 1, size)]


def _row_per_result(name: Sample, samples: list[Sample], known: Guess, mark: DecimalMark) -> Guess:
    guess = {
        index: column
        for index, column in known.items()
        if column.role != Role.GAME or not _differs_within_games(samples[index])
    }
    guess[name.index] = Column(role=Role.NAME)
    free = [sample for sample in samples if sample.index not in known and sample is not name]
    for sample in free:
        unknown = sample.header.term in (None, Term.GAME, Term.NUMBER)
        if unknown and _runs_in_tables(sample):
            guess[sample.index] = Column(role=Role.GAME)
    figures = [
        [sample]
        for sample in free
        if sample.index not in guess and may_hold_figures(sample) and not _counts_rows(sample)
        if sample.header.term is not Term.NAME
    ]
    if all(sample.header.term in (Term.PLACE, Term.SEAT) for [sample] in figures):
        figures += [[sample] for sample in free if sample.header.means(Term.TOTAL)][:1]
    for series, role in assign_roles(figures, mark):
        guess[series[0].index] = Column(role=role)
    return guess


def _differs_within_games(sample: Sample) -> bool:
    """A number for each row or each player, which must not be taken for the game's."""
    if len(sample.values) < len(sample.cells):
        return False
    if sample.header.term is Term.NUMBER:
        return not _repeats_running(sample)
    return len(set(sample.values)) == len(sample.values)


def _runs_in_tables(sample: Sample) -> bool:
    runs = [len(list(run)) for _cell, run in groupby(sample.values)]
    return bool(runs) and sum(run in (3, 4) for run in runs) > 0.7 * len(runs)


def _counts_rows(sample: Sample) -> bool:
    numbers = [parse_number(cell) for cell in sample.cells]
    steps = sum(a is not None and b == a + 1 for a, b in pairwise(numbers))
    return steps >= max(2, 0.9 * (len(numbers) - 1)) and sample.header.term is None


def _player_columns(free: list[Sample]) -> list[dict[str, Sample]]:
    """Series of columns by player: "Ann", or "Points Ann" and "Penalty Ann"."""
    numeric = [s for s in free if s.kind is not Kind.DATE and s.header.text]
    groups: dict[Term | None, dict[str, Sample]] = defaultdict(dict)
    for sample in numeric:
        if sample.header.term and sample.header.without_terms and sample.kind is not Kind.TEXT:
            groups[sample.header.term].setdefault(sample.header.without_terms, sample)
    qualified = {term: group for term, group in groups.items() if len(group) > 2}
    taken = {sample for group in qualified.values() for sample in group.values()}
    plain = {
        sample.header.text: sample
        for sample in numeric
        if sample not in taken
        and (sample.header.without_terms or not sample.header.term or len(sample.header.text) == 1)
        and (sample.kind is not Kind.TEXT or _some_numbers(sample))
        and not (_counts_rows(sample) and len(sample.cells) > 4)
    }
    wanted = (Term.PLACE, Term.PENALTY, Term.SEAT, *FIGURE_TERMS)
    series = [group for term, group in qualified.items() if term in wanted]
    if Term.NAME in qualified:  # "Player 1" is all the name there is.
        plain |= {sample.header.text: sample for sample in qualified[Term.NAME].values()}
    if plain and not any(term in FIGURE_TERMS for term in qualified):
        series.insert(0, dict(sorted(plain.items(), key=lambda item: item[1].index)))
    return series


def _some_numbers(sample: Sample) -> bool:
    return sum(parse_number(value) is not None for value in sample.values) > len(sample.values) / 4


def _column_per_player(players: list[dict[str, Sample]], mark: DecimalMark) -> Guess:
    names = {sample: name for group in players for name, sample in group.items()}
    all_series = [
        list(group.values())
        for group in players
        if any(sample.header.term is not Term.PENALTY for sample in group.values())
    ]
    return {
        sample.index: Column(role=role, player=names[sample])
        for series, role in assign_roles(all_series, mark)
        for sample in series
    }


def _has_deals(free: list[Sample]) -> bool:
    return any(sample.header.means(Term.DISCARDER, Term.DEAL) for sample in free)


def _row_per_deal(players: list[dict[str, Sample]], samples: list[Sample]) -> Guess:
    guess: Guess = {}
    for sample in samples:
        header = sample.header
        if header.term in _DEAL_ROLES and not header.rest:
            guess[sample.index] = Column(role=_DEAL_ROLES[header.term])
        elif header.means(*FIGURE_TERMS) and not header.slot:
            guess[sample.index] = Column(role=Role.HAND_VALUE)
        elif header.means(Term.GAME, Term.NUMBER) and not _repeats_running_values(sample):
            guess[sample.index] = Column(role=Role.DEAL)
        elif header.means(Term.GAME) and sample.holds_winds:
            guess[sample.index] = Column()
    for group in players:
        terms = {sample.header.term for sample in group.values()}
        role = Role.PENALTY if terms == {Term.PENALTY} else Role.CHANGE
        if not terms & {Term.PLACE, Term.SEAT} and all(c.role != role for c in guess.values()):
            guess |= {s.index: Column(role=role, player=name) for name, s in group.items()}
    return guess


def _repeats_running_values(sample: Sample) -> bool:
    """A game's label repeats, or is written once for several deals. A deal's number does not."""
    sparse = len(sample.values) < len(sample.cells) / 3
    return sparse or any(above == below for above, below in pairwise(sample.values))
