"""What an import would do. The preview shows it, and the job carries it out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from games.imports.files import read_file
from games.imports.fitting import aside
from games.imports.matching import Roster
from games.imports.models import Batch, ImportedGame, Upload
from games.imports.reading import Notice, ReadGame, Reading, UnreadableFileError
from games.imports.sheets.checks import moment
from players.access import HOST
from players.errors import Refused
from players.models import Club
from rules.engine.requests import Find
from rules.lookup import finder


@dataclass
class FilePlan:
    upload: Upload
    reading: Reading
    set_aside: list[Notice]
    new: list[ReadGame] = field(default_factory=list)
    known: int = 0  # Games that the club has already, or gets from an earlier file.


class Plan:
    def __init__(
        self, club: Club, readings: Iterable[tuple[Upload, Reading]], matches: Mapping[str, str]
    ) -> None:
        self.roster = Roster(club, matches)
        self.names: Counter[str] = Counter()  # With the number of new games that each is in.
        self._keys = set(ImportedGame.objects.filter(club=club).values_list("key", flat=True))
        self.files = [self._sort_out(upload, reading) for upload, reading in readings]

    @cached_property
    def games(self) -> list[ReadGame]:
        """Those to be stored, oldest first."""
        return sorted((game for file in self.files for game in file.new), key=moment)

    @property
    def known(self) -> int:
        return sum(file.known for file in self.files)

    @property
    def has_questions(self) -> bool:
        return any(file.reading.questions for file in self.files)

    @property
    def needs_rules(self) -> bool:
        return any(game.profile is None for game in self.games)

    @cached_property
    def new_players(self) -> list[str]:
        """Those with most games first."""
        playing = {name for game in self.games for name in game.players}
        matches = (
            self.roster.match(name) for name, _n in self.names.most_common() if name in playing
        )
        return list(dict.fromkeys(match.name for match in matches if match.player is None))

    def _sort_out(self, upload: Upload, reading: Reading) -> FilePlan:
        file = FilePlan(upload, reading, list(reading.set_aside))
        for game in reading.games:
            if game.key in self._keys:
                file.known += 1
                continue
            try:
                self._seat(game)
            except Refused as refusal:
                file.set_aside.append(aside(game, refusal))
            else:
                self._keys.add(game.key)
                file.new.append(game)
        return file

    def _seat(self, game: ReadGame) -> None:
        people = [self.roster.match(name).name for name in game.players]
        self.names.update(game.players)
        if len(set(people)) < len(people):
            twice = max(people, key=people.count)
            message = _("Two names in this game are both matched to %(name)s.")
            raise Refused("player-twice", message % {"name": twice})


def plan_of(batch: Batch) -> Plan:
    find = finder(HOST)  # The batch's ruleset was checked when it was chosen.
    readings = ((upload, read(upload, find, batch.profile)) for upload in batch.uploads.all())
    return Plan(batch.club, readings, batch.matches)


def read(upload: Upload, find: Find, profile: str | None = None) -> Reading:
    try:
        return read_file(
            bytes(upload.content),
            name=upload.name,
            choices=upload.choices,
            profile=profile,
            find_profile=find,
        )
    except UnreadableFileError as error:
        raise Refused(error.code, f"{upload.name}: {error.message}") from None
