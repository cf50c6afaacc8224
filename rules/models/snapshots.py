from __future__ import annotations

from functools import cached_property
from typing import ClassVar

from django.db import DEFAULT_DB_ALIAS, models

from rules.engine import Profile, Runtime
from rules.engine.caching import cached_by_weight
from rules.engine.runtime import compile_snapshot
from rules.models.frozen import Freezable, FreezableQuerySet


class SnapshotManager(models.Manager["ProfileSnapshot"]):
    def get_queryset(self) -> FreezableQuerySet[ProfileSnapshot]:
        return FreezableQuerySet(self.model, using=self._db)

    def of(self, profile: Profile) -> ProfileSnapshot:
        """The one row for these rules, stored now if it is new."""
        snapshot, _created = self.get_or_create(
            fingerprint=profile.fingerprint, defaults={"text": profile.snapshot}
        )
        return snapshot


class ProfileSnapshot(Freezable):
    """A resolved profile, complete in itself. It may hold a club's typed card."""

    FROZEN = models.Q()  # All of them.

    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    text = models.TextField(editable=False)  # Text, since PostgreSQL would reformat a JSON column.

    objects: ClassVar[SnapshotManager] = SnapshotManager()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return self.fingerprint[:12]

    @cached_property
    def runtime(self) -> Runtime:
        return compile_snapshot(self.text)


def known_snapshot(key: int, fingerprint: str) -> ProfileSnapshot:
    """The row with these values. Its text is long and never changes, so it is read only once."""
    values = {"id": key, "fingerprint": fingerprint, "text": _text_of(fingerprint)}
    return ProfileSnapshot.from_db(DEFAULT_DB_ALIAS, values.keys(), values.values())


@cached_by_weight(megabytes=4, weight=len)
def _text_of(fingerprint: str) -> str:
    return ProfileSnapshot.objects.get(fingerprint=fingerprint).text
