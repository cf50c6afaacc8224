import re

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from players.models import ApiToken
from tests.players.factories import PASSWORD, InvitationFactory, UserFactory

pytestmark = pytest.mark.django_db


def sign_in(client, username="mina", password=PASSWORD, **query):
    data = {"username": username, "password": password}
    return client.post("/account/sign-in/", data, query_params=query)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/clubs/?page=2", "/clubs/?page=2"),
        ("//example.org/", "/c/sparrows/"),
        ("x", "/c/sparrows/"),
    ],
)
def test_signing_in_ignores_case_and_stays_on_the_site(client, member, wanted, reached):
    assert sign_in(client, "Mina ", next=wanted)["Location"] == reached
    assert get_user(client) == member
    client.post("/account/sign-out/")
    assert get_user(client).is_anonymous


def test_wrong_passwords_lock_out_one_browser_from_one_account(client, member, organiser):
    client.get("/account/sign-in/")
    for _ in range(10):
        assert "do not match" in sign_in(client, password="guess").text
    assert "Too many tries" in sign_in(client, "MINA").text
    assert get_user(client).is_anonymous
    assert sign_in(Client()).status_code == 302
    assert sign_in(client, "olive").status_code == 302


def test_changing_the_password_signs_out_only_the_other_devices(client, member):
    other = Client()
    for each in (client, other):
        each.force_login(member)
    client.post("/account/password/", {"current_password": PASSWORD, "password": "nine gates!"})
    assert get_user(client).check_password("nine gates!")
    assert get_user(other).is_anonymous


def test_a_password_is_reset_by_mail(client, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://example.org"
    user = UserFactory(email="mina@example.org")
    for email in ["nobody@example.org", *["Mina@example.org"] * 5]:
        assert client.post("/account/forgotten/", {"email": email}).status_code == 302
    assert [mail.to for mail in mailoutbox] == [[user.email]] * 3
    path = re.search(r"https://example.org(/\S+)", mailoutbox[0].body)[1]
    client.post(path, {"password": "nine gates!"})
    assert get_user(client).check_password("nine gates!")
    assert "has been used" in client.get(path).text


def test_without_mail_the_page_points_to_the_organiser(client, mailoutbox):
    UserFactory(email="mina@example.org")
    page = client.post("/account/forgotten/", {"email": "mina@example.org"})
    assert "Ask your club’s organiser" in page.text
    assert mailoutbox == []


def test_an_expired_invitation_says_so_without_naming_the_club(client, club):
    page = client.get(InvitationFactory(club=club, expires_at=timezone.now()).join_path)
    assert "has expired" in page.text
    assert club.name not in page.text


def test_a_token_is_shown_once_stored_hashed_and_revocable(client, member):
    client.force_login(member)
    secret = re.search(r"mjs_[\w-]+", client.post("/account/tokens/", {"name": "Script"}).text)[0]
    assert secret not in client.get("/account/tokens/").text + repr(ApiToken.objects.values().get())
    request = {"path": "/api/v1/clubs/sparrows/", "headers": {"Authorization": f"Bearer {secret}"}}
    assert Client().get(**request).json()["name"] == "The Sparrows"
    client.post(f"/account/tokens/{member.api_tokens.get().public_id}/revoke/")
    assert Client().get(**request).status_code == 401
