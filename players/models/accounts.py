from __future__ import annotations

from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from players.ids import public_id
from players.models.fields import NameKeyField
from players.names import NAME_LIMIT, name_key

CURATED_APP = "rules"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        """Phones capitalise as they please, so the case of a user name does not count."""
        return self.get(username_key=name_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> User:
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> User:
        return self.create_user(username, password, is_superuser=True, **fields)


class User(AbstractBaseUser):
    """An account. Its rights come from two flags and its memberships, not from groups."""

    public_id = models.CharField(max_length=12, default=public_id, unique=True, editable=False)
    username = models.CharField(_("user name"), max_length=NAME_LIMIT, unique=True)
    username_key = NameKeyField(source="username", unique=True)
    email = models.EmailField(_("e-mail address"), blank=True)
    is_active = models.BooleanField(_("may sign in"), default=True)
    is_curator = models.BooleanField(_("curator"), default=False)
    is_superuser = models.BooleanField(_("administrator"), default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        ordering = ["username_key"]
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    @property
    def is_staff(self) -> bool:
        return self.is_superuser or self.is_curator

    def has_module_perms(self, app_label: str) -> bool:
        curates = self.is_curator and app_label == CURATED_APP
        return self.is_active and (self.is_superuser or curates)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.has_module_perms(perm.partition(".")[0])


class ApiToken(models.Model):
    """A personal token for the API. Only its hash is kept."""

    PREFIX = "mjs_"  # Tells a personal token from a game's key.

    public_id = models.CharField(max_length=12, default=public_id, unique=True, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=NAME_LIMIT)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_on = models.DateField(null=True, editable=False)

    class Meta:
        ordering = ["-created_at", "-id"]

    def __str__(self) -> str:
        return self.name
