"""Two phones use the table's own forms at random, against a plain record of what was meant."""

import re
from dataclasses import dataclass, field
from random import Random

import pytest

from games.log import read_log
from rules.engine import replay
from tests.games.pages.support import answer, url
from tests.games.support import NAMES, game_of
from tests.games.table.support import Phone

STEPS = 45
MOST_DEALS = 6  # With two drafts more, the game is still not over.


@dataclass(eq=False)
class Meant:
    """A win, by the names that were tapped."""

    winner: str
    payer: str
    han: int
    in_riichi: tuple[str, ...]


@dataclass
class Draft:
    meant: Meant
    changes_seen: int
    deals_seen: list[Meant]
    was_undone: bool = False


@dataclass
class Evening:
    lots: Random
    game: object
    phones: list[Phone]
    deals: list[Meant] = field(default_factory=list)
    seats: list[str] = field(default_factory=lambda: list(NAMES))
    plays_for: dict[str, str] = field(default_factory=lambda: {name: name for name in NAMES})
    playing: list[str] = field(default_factory=lambda: list(NAMES))
    is_ended: bool = False
    changes: int = 0
    drafts: dict[Phone, Draft] = field(default_factory=dict)
    undo_buttons: dict[Phone, tuple] = field(default_factory=dict)
    corrections: dict[Phone, tuple] = field(default_factory=dict)

    def fill(self, phone, names):
        winner, payer = self.lots.sample(names, 2)
        in_riichi = tuple(sorted(self.lots.sample(names, self.lots.choice([0, 0, 1, 2]))))
        meant = Meant(winner, payer, self.lots.choice([5, 6]), in_riichi)
        phone.fill(
            {
                "outcome": "win",
                "w0-player": phone.value_of("w0-player", winner),
                "from": phone.value_of("from", payer),
                "riichi": [phone.value_of("w0-player", name) for name in in_riichi],
                "w0v-han": meant.han,
            }
        )
        return meant

    def begin(self, phone):
        if self.is_ended and not self.drafts and self.lots.random() < 0.5:
            self.end_or_resume(phone)
        if phone not in self.drafts and not self.is_ended and len(self.deals) < MOST_DEALS:
            meant = self.fill(phone.reload(), self.playing)
            self.drafts[phone] = Draft(meant, self.changes, list(self.deals))

    def save(self, phone):
        self.begin(phone)
        if not (draft := self.drafts.get(phone)):
            return
        if self.lots.random() < 0.3:
            phone.post("enter", phone.form.held)  # The answer is lost, and the phone sends again.
        follows_the_same = self.deals == draft.deals_seen
        may_follow = not self.is_ended or (draft.was_undone and follows_the_same)
        is_stored = phone.save() == "stored"
        if draft.changes_seen != self.changes or not self.is_ended or may_follow:
            assert is_stored == (draft.changes_seen == self.changes and may_follow)
        if is_stored:
            self.deals.append(self.drafts.pop(phone).meant)
            self.changes += 1
            return
        draft.changes_seen = self.changes
        is_only_overtaken = self.deals[: len(draft.deals_seen)] == draft.deals_seen
        if is_only_overtaken and not follows_the_same and self.lots.random() < 0.7:
            insert = re.search('formaction="([^"]+)"', phone.html)[1]
            self.confirm(phone, phone.client.post(insert, phone.form.held))
            self.deals.insert(len(draft.deals_seen), self.drafts.pop(phone).meant)
        elif self.is_ended:
            del self.drafts[phone]

    def confirm(self, phone, review):
        assert answer(phone.client, review).status_code == 302
        self.changes += 1
        if self.lots.random() < 0.3:
            answer(phone.client, review)

    def look(self, phone):
        if self.deals and phone not in self.drafts:
            self.undo_buttons[phone] = (phone.reload().button_form("undo"), self.deals[-1])

    def undo(self, phone):
        if phone not in self.undo_buttons:
            self.look(phone)
        if phone in self.drafts or phone not in self.undo_buttons:
            return
        button, named = self.undo_buttons.pop(phone)
        if self.lots.random() < 0.4:
            phone.post("undo", button)
        status = phone.show(phone.post("undo", button)).response["X-Entry"]
        if status == "undone" and named in self.deals:
            assert self.deals.pop() is named
            self.changes += 1
            again = Meant(named.winner, named.payer, named.han, named.in_riichi)
            self.drafts[phone] = Draft(again, self.changes, list(self.deals), was_undone=True)

    def open_correction(self, phone):
        if self.deals:
            place = self.lots.randrange(len(self.deals))
            stored = read_log(self.game).entries[place]
            names = [one.name for one in read_log(self.game).players_of(stored.holders)]
            path, tab = url("edit_deal", self.game, stored.uuid), Phone(self.game)
            meant = self.fill(tab.show(tab.client.get(path)), names)
            deal = self.deals[place]
            self.corrections[phone] = (tab, path, deal, dict(vars(deal)), meant)

    def correct(self, phone):
        if phone not in self.corrections:
            return self.open_correction(phone)
        tab, path, deal, seen, meant = self.corrections.pop(phone)
        page = tab.client.post(path, tab.form.held)
        if deal not in self.deals:
            assert page.status_code == 302
        elif vars(deal) != seen:
            assert "Another phone has corrected" in page.text
        else:
            self.confirm(tab, page)
            vars(deal).update(vars(meant))
        return None

    def substitute(self, phone):
        if self.is_ended or len(self.plays_for) > 8:
            return
        tab, path = Phone(self.game), url("substitute", self.game)
        leaving, arriving = self.lots.choice(self.playing), f"Sub{len(self.plays_for)}"
        tab.show(tab.client.get(path))
        tab.fill({"number": tab.value_of("number", leaving), "players": arriving})
        assert tab.client.post(path, tab.form.held).status_code == 302
        self.plays_for[arriving] = self.plays_for[leaving]
        self.playing[self.playing.index(leaving)] = arriving
        self.changes += 1

    def reseat(self, phone):
        self.lots.shuffle(self.seats)
        order = {f"seat{n}": NAMES.index(name) for n, name in enumerate(self.seats)}
        review = phone.client.post(url("seats", self.game), order)
        assert answer(phone.client, review).status_code == 302
        self.changes += 1

    def end_or_resume(self, phone):
        phone.client.post(url("manage", self.game), {"do": "resume" if self.is_ended else "stop"})
        self.is_ended = not self.is_ended
        self.changes += 1

    def check(self):
        log = read_log(self.game)
        stored = []
        for one in log.entries:
            names, entry = [person.name for person in log.players_of(one.holders)], one.parsed
            [claim], in_riichi = entry.wins, tuple(sorted(names[n] for n in entry.riichi))
            stored.append(
                (names[claim.player], names[claim.discarder], claim.claimed["han"], in_riichi)
            )
        assert stored == [tuple(vars(deal).values()) for deal in self.deals]

        seat = {name: self.seats.index(starter) for name, starter in self.plays_for.items()}
        deals = [
            {
                "outcome": "win",
                "riichi": [seat[name] for name in deal.in_riichi],
                "wins": [
                    {
                        "player": seat[deal.winner],
                        "from": seat[deal.payer],
                        "claimed": {"han": deal.han},
                    }
                ],
            }
            for deal in self.deals
        ]
        game = {
            "profile": "riichi-ema",
            "players": self.seats,
            "deals": deals,
        }
        expected = dict(zip(self.seats, replay(game).state.balances, strict=True))
        assert {one.name: one.balance for one in log.starters} == expected


ACTIONS = {
    Evening.begin: 3,
    Evening.save: 8,
    Evening.look: 1,
    Evening.undo: 3,
    Evening.correct: 4,
    Evening.substitute: 1,
    Evening.reseat: 1,
    Evening.end_or_resume: 1,
}


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sqlite_only
def test_the_game_holds_what_the_players_meant(seed):
    game, lots = game_of("riichi-ema"), Random(seed)
    evening = Evening(lots, game, [Phone(game), Phone(game)])
    for _step in range(STEPS):
        [action] = lots.choices(list(ACTIONS), list(ACTIONS.values()))
        action(evening, lots.choice(evening.phones))
        evening.check()
    assert evening.changes > STEPS // 4
