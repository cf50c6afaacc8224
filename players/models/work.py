from __future__ import annotations

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.ids import public_id
from players.models.accounts import User
from players.models.clubs import Club


class Change(models.Model):
    """One write: a line of the organisers' log, and an item in the statistics' queue."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="changes")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="changes")
    action = models.CharField(max_length=64)
    # A model's label, such as "players.player", and a key. The row may since have been deleted.
    subject_type = models.CharField(max_length=64)
    subject_id = models.CharField(max_length=64)
    details = models.JSONField(default=dict)
    # Marked row by row: on PostgreSQL a lower ID can be committed after a higher one.
    is_consumed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["club", "-id"]),
            models.Index(fields=["subject_type", "subject_id"]),
            models.Index(
                fields=["id"], condition=models.Q(is_consumed=False), name="unconsumed_changes"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.subject_type} {self.subject_id}"


class Job(models.Model):
    """Long work, done in the background. See `players.jobs`."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    public_id = models.CharField(max_length=12, default=public_id, unique=True, editable=False)
    kind = models.CharField(max_length=64)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="jobs")
    language = models.CharField(max_length=16, blank=True)
    payload = models.JSONField(default=dict)
    checkpoint = models.JSONField(default=dict)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    next_url = models.CharField(max_length=500, blank=True)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING, db_index=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    # Raised by each claim, so that a worker whose job was taken over can no longer write to it.
    attempts = models.PositiveIntegerField(default=0)
    leased_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("players:job", args=[self.public_id])

    @property
    def is_finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)
