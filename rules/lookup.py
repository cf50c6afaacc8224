"""What a ruleset's name means, and who may know it. Pages, the API and commands all ask here."""

import re
from functools import lru_cache

from django.db.models import Case, F, Q, QuerySet, When
from django.utils.translation import gettext_noop as _

from players.access import Actor, clubs_of, clubs_visible_to, is_member
from players.models import Club
from rules.engine import RuleError, Runtime
from rules.engine.errors import unknown
from rules.engine.profiles.profile import FAMILIES
from rules.engine.requests import Find
from rules.models import RulesetVersion
from rules.models.rulesets import LOCAL
from rules.models.versions import VersionQuerySet

_NAME = re.compile(rf"(?P<slug>[a-z0-9._-]+)(@(?P<local>{LOCAL}-)?(?P<number>[0-9]{{1,9}}))?")
_LONGER_THAN_ANY_NAME = 200
_REMEMBERED_NAMES = 256

_SITE_FIRST = F("ruleset__club").asc(nulls_first=True)
_BY_FAMILY = Case(*(When(family=family, then=place) for place, family in enumerate(FAMILIES)))


def find_version(name: str, actor: Actor) -> RulesetVersion:
    """The frozen version that `slug` or `slug@version` names, in one query.

    Raises RuleError: `unknown-profile` also where the actor may not know of it, and
    `private-card` where they may know of it, but not read it or score with it.
    """
    name = name.strip().lower()
    parts = _NAME.fullmatch(name)
    version = _named(parts, actor).first() if parts else None
    if version is None:
        raise _unknown(name, actor)
    if not may_see_card(actor, version):
        template = _("Only the club's members can use its card.")
        raise RuleError("private-card", template, field="profile")
    return version


def finder(actor: Actor) -> Find:
    """The `find` of `rules.engine.score` and `replay`. It looks each name up only once."""

    @lru_cache(maxsize=_REMEMBERED_NAMES)
    def look_up(name: str) -> Runtime | RuleError:
        try:
            return find_version(name, actor).runtime
        except RuleError as error:
            return error

    def find(name: str) -> Runtime:
        found = look_up(name[:_LONGER_THAN_ANY_NAME])
        if isinstance(found, RuleError):
            raise found.with_traceback(None)  # Or each raise would lengthen its traceback.
        return found

    return find


def published_versions() -> QuerySet[RulesetVersion]:
    """The newest version of each of the site's rulesets, by family and name."""
    return _on_offer().filter(ruleset__club=None)


def readable_versions(actor: Actor) -> QuerySet[RulesetVersion]:
    """The same, then those of the clubs that the actor can see."""
    own = Q(has_typed_card=False) | Q(ruleset__club__in=clubs_of(actor))
    return _on_offer().filter(_known_to(actor), own)


def versions_for(actor: Actor, club: Club | None) -> list[RulesetVersion]:
    """What a game in this club can use: its usual rulesets, then its own, then the site's."""
    if club is None:
        return list(published_versions())
    offered = readable_versions(actor).filter(Q(ruleset__club=None) | Q(ruleset__club=club))
    usual = {name.partition("@")[0]: place for place, name in enumerate(club.usual_rulesets)}

    def rank(version: RulesetVersion) -> tuple[int, bool]:
        ruleset = version.ruleset
        return usual.get(ruleset.slug, len(club.usual_rulesets)), ruleset.club_id is None

    return sorted(offered, key=rank)


def may_see_card(actor: Actor, version: RulesetVersion) -> bool:
    """False only for a card that a club typed in, and an actor who is not its member.

    The holder of an open game's key is the one exception, which the game makes.
    """
    return not version.has_typed_card or is_member(actor, version.ruleset.club)


def _known_to(actor: Actor) -> Q:
    return Q(ruleset__club=None) | Q(ruleset__club__in=clubs_visible_to(actor))


def _on_offer() -> VersionQuerySet:
    versions = RulesetVersion.objects.newest().filter(ruleset__is_retired=False)
    return versions.order_by(_SITE_FIRST, _BY_FAMILY, "ruleset__search_key", "pk")


def _named(parts: re.Match[str], actor: Actor) -> VersionQuerySet:
    versions = RulesetVersion.objects.frozen().filter(_known_to(actor), ruleset__slug=parts["slug"])
    if parts["number"] is None:
        return versions
    return versions.filter(is_local=bool(parts["local"]), number=int(parts["number"]))


def _unknown(name: str, actor: Actor) -> RuleError:
    slugs = readable_versions(actor).values_list("ruleset__slug", flat=True)
    return unknown("unknown-profile", _("profile"), name, slugs, "profile")
