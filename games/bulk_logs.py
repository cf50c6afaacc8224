"""The logs of many games, in a few queries for each batch."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter
from typing import Any

from django.db.models import Model, QuerySet

from games.log import Log
from games.models import Game, Participant, StoredEntry
from players.bulk import load_models
from players.models import Club, Player
from rules.models import ProfileSnapshot, RulesetVersion

GAMES_A_BATCH = 200


def read_logs(
    games: QuerySet[Game], only: Sequence[str] = (), entries_only: Sequence[str] = ()
) -> Iterator[Log]:
    """In the order of `games`, each with its ruleset, club and players loaded.

    `only` names the columns of a game to load, if not all, and `entries_only` those of an entry.
    """
    keys = list(games.values_list("pk", flat=True))
    shared: dict[tuple[str, int], Model] = {}
    for first in range(0, len(keys), GAMES_A_BATCH):
        batch = keys[first : first + GAMES_A_BATCH]
        found = {
            game.pk: game
            for game in load_models(Game.objects.order_by().filter(pk__in=batch), only)
        }
        participants = load_models(Participant.objects.filter(game__in=batch))
        _attach(found.values(), "club", Club.objects.all(), shared)
        _attach(found.values(), "snapshot", ProfileSnapshot.objects.all(), shared)
        _attach(
            found.values(),
            "ruleset_version",
            RulesetVersion.objects.select_related("ruleset"),
            shared,
        )
        _attach(participants, "player", Player.objects.select_related("merged_into"), shared)
        seated, entries = defaultdict(list), defaultdict(list)
        for participant in participants:
            seated[participant.game_id].append(participant)
        standing = StoredEntry.objects.filter(game__in=batch, is_deleted=False)
        # In the order of their index, so that the database need not sort them.
        for entry in load_models(standing.order_by("game_id", "position", "id"), entries_only):
            entries[entry.game_id].append(entry)
        for game in (found[key] for key in batch if key in found):  # One may be deleted meanwhile.
            yield Log(game, seated[game.pk], entries[game.pk])


def _attach(
    rows: Collection[Model], name: str, related: QuerySet[Any], shared: dict[tuple[str, int], Model]
) -> None:
    """Like `select_related`, but rows that point to one player or ruleset share its instance."""
    keys = list(map(attrgetter(f"{name}_id"), rows))
    unseen = {key for key in set(keys) if key and (name, key) not in shared}
    if unseen:
        shared |= {(name, key): each for key, each in related.in_bulk(unseen).items()}
    for row, key in zip(rows, keys, strict=True):
        row._state.fields_cache[name] = shared.get((name, key))
