from itertools import permutations

import pytest

from players import hooks
from players.access import HOST, Actor
from players.errors import Refused
from players.services.claims import unlink_account
from players.services.merges import merge_players, undo_merge
from players.services.roster import add_player
from tests.players.factories import PlayerFactory
from tests.players.support import refused


def merge(duplicate, kept):
    merge_players(actor=HOST, duplicate=duplicate, kept=kept)


def pointers(club):
    return dict(club.players.exclude(merged_into=None).values_list("name", "merged_into__name"))


def test_a_chain_of_merges_stays_one_step_long_and_undoes_in_the_middle(club, roster):
    ann, bo, chen, dara = roster
    merge(ann, bo)
    merge(bo, chen)
    merge(chen, dara)
    assert pointers(club) == {"Ann": "Dara", "Bo": "Dara", "Chen": "Dara"}
    undo_merge(actor=HOST, duplicate=bo)
    assert pointers(club) == {"Ann": "Bo", "Chen": "Dara"}


@pytest.mark.parametrize("owner", [0, 1, 3])
@pytest.mark.parametrize("order", list(permutations(range(3)))[::2])
def test_undoing_every_merge_in_any_order_restores_the_roster(club, roster, member, owner, order):
    roster[owner].user = member
    roster[owner].save()
    before = list(club.players.values())
    for index in range(3):
        merge(roster[index], roster[index + 1])
    assert club.players.on_roster().get().user == member
    for index in order:
        undo_merge(actor=HOST, duplicate=roster[index])
    assert list(club.players.values()) == before


def test_an_undo_does_not_bring_back_an_account_that_was_unlinked(club, roster, member):
    duplicate = PlayerFactory(club=club, user=member)
    merge(duplicate, roster[0])
    unlink_account(actor=HOST, player=roster[0])
    undo_merge(actor=HOST, duplicate=duplicate)
    assert not member.players.exists()


def test_merges_that_make_no_sense_are_refused(club, roster, member, organiser):
    ann, bo, chen, _dara = roster
    with refused("organisers-only"):
        merge_players(actor=Actor(member), duplicate=ann, kept=bo)
    for other in (ann, PlayerFactory()):
        with refused("invalid-merge"):
            merge(ann, other)
    with refused("two-accounts"):
        merge(PlayerFactory(club=club, user=member), PlayerFactory(club=club, user=organiser))
    with refused("not-merged"):
        undo_merge(actor=HOST, duplicate=ann)
    merge(ann, bo)
    with refused("player-merged"):
        merge(chen, ann)
    add_player(actor=HOST, club=club, name="Ann")
    with refused("duplicate-name"):
        undo_merge(actor=HOST, duplicate=ann)


def test_a_higher_app_can_refuse_a_merge(club, roster, monkeypatch):
    def shared_a_game(duplicate, kept):
        raise Refused("shared-game", "They shared a game.")

    monkeypatch.setattr(hooks.merge_checks, "functions", [shared_a_game])
    with refused("shared-game"):
        merge(roster[0], roster[1])
    assert pointers(club) == {}
