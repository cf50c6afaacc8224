from io import BytesIO

import pytest
from django.http import QueryDict
from django.urls import reverse
from PIL import Image

from games.log import read_log
from games.table.forms.context import entry_context
from games.table.forms.hands import ClaimForms
from games.table.forms.other_hands import OtherHandForms
from mahjongsite.models import Submission
from players import throttles
from rules.photos import availability, views
from tests.games.support import game_of
from tests.players.factories import UserFactory
from tests.rules.photos.seen import pretend_to_see

pytestmark = pytest.mark.django_db


def picture(size=(60, 40), kind="JPEG", **options):
    Image.new("RGB", size, "green").save(content := BytesIO(), kind, **options)
    return content.getvalue()


@pytest.fixture(autouse=True)
def pictures(monkeypatch, load_profile):
    load_profile("hong-kong")
    return pretend_to_see(monkeypatch, "12m{9m=60,3m=39}456p789s2z 2z 111z f")


def send(client, content=None, **query):
    url = reverse("rules:photo", query={"rules": "hong-kong", **query})
    content = picture() if content is None else content
    return client.post(url, content, "image/jpeg", headers={"HX-Request": "true"})


def test_a_draft_is_answered_and_not_kept(client, pictures):
    draft = send(client).json()
    assert draft["tiles"][2] | {"box": 0, "choices": 0} == {
        "code": "3m",
        "doubtful": True,
        "box": 0,
        "choices": 0,
    }
    assert (draft["winner"], draft["tiles"][-1]["code"]) == (10, "f")
    assert draft["sets"] == [{"places": [11, 12, 13], "exposed": True}]
    assert send(client, losing="1").json()["winner"] is None
    assert (len(pictures), Submission.objects.count()) == (2, 0)


def test_a_picture_is_turned_upright_and_shrunk(client, pictures):
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010F] = "Make"
    with_an_odd_tag = picture((2000, 500), exif=exif).replace(b"\x01\x0f\0\x02", b"\x01\x1a\0\x02")
    send(client, with_an_odd_tag)
    assert (pictures[0].size, pictures[0].mode) == ((400, 1600), "RGB")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(b"", "cannot be read", id="empty"),
        pytest.param(b"<svg/>", "cannot be read", id="another format"),
        pytest.param(picture((600, 400))[:900], "cannot be read", id="cut short"),
        pytest.param(picture(kind="AVIF").replace(b"pitm", b"free"), "cannot be read", id="AVIF"),
        pytest.param(picture().ljust(2**21 + 1), "at most 2 MB", id="bytes"),
        pytest.param(picture((4001, 1000)), "4 megapixels", id="pixels"),
    ],
)
def test_a_bad_picture_is_refused(client, pictures, content, reason):
    answer = send(client, content)
    assert (answer.status_code, reason in answer.text, pictures) == (400, True, [])
    assert send(client).status_code == 200


def test_only_visitors_are_throttled(client, monkeypatch):
    monkeypatch.setattr(throttles, "PHOTOS_PER_BROWSER", 1)
    assert [send(client).status_code for _ in range(2)] == [200, 429]
    client.force_login(UserFactory())
    assert [send(client).status_code for _ in range(2)] == [200, 200]


def test_a_second_photograph_holds_no_thread_and_is_not_counted(client, monkeypatch):
    monkeypatch.setattr(throttles, "PHOTOS_PER_BROWSER", 1)
    with views._one_at_a_time():
        busy = send(client)
    assert (busy.status_code, busy["Retry-After"]) == (429, "1")
    assert send(client).status_code == 200


def has_camera(client, **query):
    return 'data-action="photo"' in client.get(reverse("rules:calculator", query=query)).text


def test_the_camera_is_offered_only_for_tiles_that_it_knows(client, load_profile):
    load_profile("singapore")
    load_profile("bmja")
    assert has_camera(client, rules="bmja")
    assert not has_camera(client, rules="bmja", goulash="on")
    assert not has_camera(client, rules="singapore")
    assert "jokers, animals" in send(client, rules="singapore").text


@pytest.mark.parametrize("deals", [[], [{"outcome": "draw"}]], ids=["plain", "goulash"])
def test_a_table_has_no_camera_in_a_goulash(deals):
    context = entry_context(read_log(game_of("bmja", *deals)))
    winner = ClaimForms(context, QueryDict(), 0, player=0, discarder=1, depositors=())
    for hand in (winner, OtherHandForms(context, QueryDict(), 1)):
        assert ('data-action="photo"' in str(hand.tiles["hand"])) is not bool(deals)


def test_without_the_runtime_there_is_no_camera(client, monkeypatch):
    monkeypatch.setattr(availability, "is_installed", lambda: False)
    assert not has_camera(client, rules="hong-kong")
    assert "not installed" in send(client).text
