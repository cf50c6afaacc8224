"""A typed card is the `card` among the overrides of a club's ruleset, and is versioned with it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from players.access import Actor, require_organiser
from players.models import Club
from rules.engine.grammars.catalogue.plain_text import Section, lines_of, sections_of
from rules.engine.grammars.catalogue.spec import CatalogueConfig
from rules.lookup import find_version
from rules.models import Ruleset, RulesetVersion
from rules.services import club_rules

BASE_PROFILE = "american"


class TypedCard(NamedTuple):
    name: str
    year: int | None
    sections: Sequence[Section]

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "year": self.year, "lines": lines_of(self.sections)}


def cards_of(club: Club) -> QuerySet[Ruleset]:
    return club.rulesets.filter(versions__has_typed_card=True).distinct().order_by("-created_at")


def typed_card(version: RulesetVersion) -> TypedCard:
    """A version's card as it would be typed. A draft's may be full of mistakes."""
    base, overrides = club_rules.footing_of(version)
    card, config = overrides.get("card"), base.runtime.profile.config
    if not isinstance(card, Mapping):
        card = config.card.to_json() if isinstance(config, CatalogueConfig) else {}
    return TypedCard(version.ruleset.name, card.get("year"), sections_of(card.get("lines", ())))


@transaction.atomic
def start_card(
    *, actor: Actor, club: Club, name: str, year: int | None, copy_of: str = ""
) -> Ruleset:
    """A draft: empty, or with the lines and the house rules of the ruleset named by `copy_of`."""
    require_organiser(actor, club)
    source = find_version(copy_of or BASE_PROFILE, actor)
    card = TypedCard(name, year, typed_card(source).sections if copy_of else ())
    overrides = _with_card(source, card.to_json())
    return club_rules.create_ruleset(
        actor=actor, club=club, name=name, base=source, overrides=overrides
    )


def keep_card_draft(*, actor: Actor, ruleset: Ruleset, card: TypedCard, revision: int) -> None:
    """Keep what is typed, right or wrong. A blank line holds the place of an empty section."""
    held = [Section(name, lines or [""]) for name, lines in card.sections]
    overrides = _with_card(
        club_rules.working_version(ruleset), card._replace(sections=held).to_json()
    )
    club_rules.save_draft(actor=actor, ruleset=ruleset, overrides=overrides, revision=revision)


@transaction.atomic
def save_card(*, actor: Actor, ruleset: Ruleset, card: TypedCard, revision: int) -> RulesetVersion:
    """Make the card the ruleset's next version. A mistake raises RuleError and changes nothing."""
    overrides = _with_card(club_rules.working_version(ruleset), card.to_json())
    club_rules.save_draft(actor=actor, ruleset=ruleset, overrides=overrides, revision=revision)
    club_rules.rename_ruleset(actor=actor, ruleset=ruleset, name=card.name)
    return club_rules.freeze_draft(actor=actor, ruleset=ruleset, revision=ruleset.revision)


def _with_card(version: RulesetVersion, card: Mapping[str, Any]) -> dict[str, Any]:
    return {**club_rules.footing_of(version)[1], "card": card}
