"""Making a new club from a club's file: all of it, or nothing.

The file is not trusted. A record can only refer to another in the same file, or to a shipped
ruleset, so nothing in it reaches another club or an account.

It is stored in short transactions, so that tables keep scoring. Until the last of them the club
counts as deleted long ago: nobody sees it, and if the import is killed it is erased.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from mahjongsite.database import club_import_lock
from mahjongsite.deleted_clubs import erase_step, expired_clubs
from mahjongsite.moving import rulesets
from mahjongsite.moving.records import read_records
from mahjongsite.moving.rows import TableLoader, key_at
from mahjongsite.moving.soundness import check_club
from mahjongsite.moving.tables import CLUB_FIELDS, TABLES
from mahjongsite.moving.upgrades import Record
from mahjongsite.moving.values import BadColumnError, checked
from players.access import Actor, require_administrator
from players.changes import record_change
from players.errors import Refused
from players.models import Club, Role, User
from players.models.clubs import DELETED_CLUB_KEPT
from players.names import is_storable
from players.services.clubs import create_club
from rules.engine import RuleError
from rules.models import ProfileSnapshot, Ruleset, RulesetVersion
from rules.services.erasing import erase_unused_snapshots
from rules.words import in_words

# What our own code raises on stored data of the wrong shape.
_BAD_DATA_ERRORS = (
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError, StopIteration),
    *(ValidationError, ObjectDoesNotExist, IntegrityError, DataError),
)


def import_club(
    *,
    actor: Actor,
    file: IO[bytes],
    slug: str = "",
    organiser: User | None = None,
    most_bytes: int | None = None,
) -> Club:
    """It keeps its address unless `slug` gives another, and its public IDs where they are free."""
    require_administrator(actor)
    records = read_records(file, most_bytes=most_bytes)
    loader = _ClubLoader()
    with club_import_lock(), _errors_as_refusals(loader):
        club = loader.begin(next(records), actor=actor, slug=slug)
        try:
            loader.load(records)
            for place in check_club(club):
                loader.place = place
            loader.finish(actor=actor, organiser=organiser)
        except BaseException:
            loader.discard()
            raise
    return club


@contextmanager
def _errors_as_refusals(loader: "_ClubLoader") -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.field in ("file", "slug"):
            raise
        raise _bad_record(loader.place, refusal.message) from None
    except RuleError as error:
        raise _bad_record(loader.place, in_words(error.message)) from None
    except BadColumnError as error:
        raise _bad_record(f"{loader.place} › {_quoted(str(error))}") from error
    except _BAD_DATA_ERRORS as error:
        raise _bad_record(loader.place) from error


def _bad_record(place: str, why: str = "") -> Refused:
    message = _("Nothing was imported: the file is wrong at “%(place)s”. %(why)s")
    return Refused("bad-record", (message % {"place": place, "why": why}).strip(), "file")


def _quoted(name: object) -> str:
    return ascii(name)[1:-1][:40]


class _ClubLoader:
    def __init__(self) -> None:
        self.place = "club"
        self._rule_keys: dict[object, list[int]] = defaultdict(list)  # By model, in order.
        self._tables: dict[object, TableLoader] = {}  # By model.

    def begin(self, record: Record, *, actor: Actor, slug: str) -> Club:
        fields = (field for field in Club._meta.fields if field.name in CLUB_FIELDS)
        given: Record = {field.name: checked(field, record.get(field.name)) for field in fields}
        self._old_slug, slug = given["slug"], slug or given["slug"]
        while is_storable(slug) and erase_step(expired_clubs().filter(slug=slug.lower())):
            pass  # An earlier try that was killed.
        with transaction.atomic():
            self.club = club = create_club(
                actor=actor, name=given["name"], time_zone=given["time_zone"], slug=slug
            )
            club.is_public, club.created_at = given["is_public"], given["created_at"]
            club.description, club.venue = given["description"], given["venue"]
            club.contact = given["contact"]
            club.usual_rulesets = [self._renamed(name) for name in record["usual_rulesets"]]
            club.deleted_at = timezone.now() - 2 * DELETED_CLUB_KEPT
            club.save()
        return club

    @transaction.atomic
    def finish(self, *, actor: Actor, organiser: User | None) -> None:
        self.club.deleted_at = None
        self.club.save(update_fields=["deleted_at"])
        if organiser is not None:
            self.club.memberships.create(user=organiser, role=Role.ORGANISER)
        record_change(actor=actor, club=self.club, action="club.imported", subject=self.club)

    def discard(self) -> None:
        while erase_step(Club.objects.filter(pk=self.club.pk)):
            pass
        erase_unused_snapshots(self._rule_keys[ProfileSnapshot])

    def load(self, records: Iterable[Record]) -> None:
        self._tables = {
            one.model: TableLoader(one, self.club, self._key, self._renamed) for one in TABLES
        }
        tables = {loader.table.name: loader for loader in self._tables.values()}
        table: TableLoader | None = None
        for record in records:
            kind, number = record.pop("type"), record.pop("id")
            if table and table is not tables.get(kind):
                table.save()
            table = tables.get(kind)
            self.place = f"{kind if table else _quoted(kind)} {int(number)}"
            if table:
                table.add(record)
                count = table.count
            else:
                row = self._store_rules(kind, record)
                self._rule_keys[type(row)].append(row.pk)
                count = len(self._rule_keys[type(row)])
            if number != count:
                raise ValueError(number)
        for table in tables.values():
            table.save()
            table.link_to_later_rows()

    @transaction.atomic
    def _store_rules(self, kind: str, record: Record) -> Model:
        match kind:
            case "snapshot":
                return rulesets.store_snapshot(record)
            case "ruleset":
                return rulesets.store_ruleset(self.club, record)
            case "version" if "shipped" in record:
                return rulesets.shipped_version(record["shipped"])
            case "version":
                given = rulesets.VersionRecord.model_validate(record)
                return rulesets.store_version(
                    given,
                    ruleset=self._key(Ruleset, given.ruleset),
                    base=given.base and self._key(RulesetVersion, given.base),
                    snapshot=given.snapshot and self._key(ProfileSnapshot, given.snapshot),
                )
        raise ValueError(kind)

    def _key(self, model: object, number: object) -> int:
        table = self._tables.get(model)
        return table.key(number) if table else key_at(self._rule_keys[model], number)

    def _renamed(self, name: str) -> str:
        """A ruleset's name, at the club's new address."""
        owner, dot, rest = name.partition(".")
        if not dot:
            return name
        return f"{self.club.slug}.{rest if owner == self._old_slug else f'local-{rest}'}"
