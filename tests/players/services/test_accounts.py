import pytest

from players import hooks
from players.access import Actor
from players.models import ApiToken, Change, User
from players.services.accounts import create_token, delete_account, update_account
from players.services.members import remove_member
from players.services.passwords import make_reset_link, reset_password
from players.services.site import set_site_roles
from tests.players.factories import PASSWORD, MembershipFactory, PlayerFactory, organiser_of
from tests.players.support import refused

NEW_PASSWORD = "thirteen orphans"


def follow(link, password=NEW_PASSWORD):
    *_, account, token, _ = link.split("/")
    return reset_password(account=account, token=token, password=password)


def test_an_organisers_reset_link_works_once_and_ends_the_tokens(club, organiser, member):
    create_token(actor=Actor(member), name="Script")
    link = make_reset_link(actor=Actor(organiser), club=club, user=member)
    with refused("weak-password", "password"):
        follow(link, "password")
    assert follow(link).check_password(NEW_PASSWORD)
    assert not ApiToken.objects.exists()
    with refused("invalid-reset-link"):
        follow(link)


@pytest.mark.parametrize("right", ["another club", "is_curator", "is_superuser", "a higher app's"])
def test_an_organiser_never_resets_an_account_with_rights_elsewhere(
    club, organiser, member, monkeypatch, right
):
    earlier = make_reset_link(actor=Actor(organiser), club=club, user=member)
    if right == "another club":
        MembershipFactory(user=member)
    elif right == "a higher app's":
        monkeypatch.setattr(hooks.rights_outside, "functions", [lambda user, club: True])
    else:
        setattr(member, right, True)
        member.save()
    with refused("rights-elsewhere"):
        make_reset_link(actor=Actor(organiser), club=club, user=member)
    with refused("invalid-reset-link"):
        follow(earlier)


def test_a_reset_link_dies_with_its_makers_role(club, organiser, member):
    successor = Actor(organiser_of(club))
    link = make_reset_link(actor=Actor(organiser), club=club, user=member)
    remove_member(actor=successor, club=club, user=organiser)
    with refused("invalid-reset-link"):
        follow(link)


def test_changing_an_account_takes_its_password_and_a_free_name(member, organiser):
    actor = Actor(member)
    with refused("wrong-password", "current_password"):
        update_account(actor=actor, username="Mina", email="", current_password="guess")
    with refused("duplicate-name", "username"):
        update_account(actor=actor, username="OLIVE", email="", current_password=PASSWORD)
    update_account(actor=actor, username="Mina Li", email="", current_password=PASSWORD)
    assert User.objects.get_by_natural_key("mina li") == member


@pytest.mark.parametrize(("anonymise", "name"), [(False, "Mina"), (True, "Former player 1")])
def test_a_deleted_account_leaves_its_player(club, member, anonymise, name):
    player = PlayerFactory(club=club, name="Mina", user=member, email="mina@example.org")
    delete_account(actor=Actor(member), current_password=PASSWORD, anonymise=anonymise)
    player.refresh_from_db()
    assert (player.name, player.email, player.user) == (name, "", None)
    assert not User.objects.exists()
    assert "mina" not in repr(list(Change.objects.values())).lower()


def test_the_last_organiser_and_the_last_administrator_stay(club, organiser, administrator):
    player = PlayerFactory(club=club, user=organiser)
    with refused("last-organiser"):
        delete_account(actor=Actor(organiser), current_password=PASSWORD, anonymise=True)
    assert organiser.players.get().name == player.name
    actor = Actor(administrator)
    with refused("last-administrator"):
        delete_account(actor=actor, current_password=PASSWORD)
    with refused("last-administrator"):
        set_site_roles(actor=actor, user=administrator, is_curator=True, is_administrator=False)


def test_a_curator_may_edit_the_rules_and_nothing_else(member, administrator):
    set_site_roles(actor=Actor(administrator), user=member, is_curator=True, is_administrator=False)
    member.refresh_from_db()
    assert member.has_perm("rules.change_ruleset")
    assert not member.has_perm("players.view_user")
