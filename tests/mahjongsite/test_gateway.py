import asyncio
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from mahjongsite.backups.notices import restores
from mahjongsite.serving import bodies
from mahjongsite.serving.gateway import PAGE_THREADS, Gateway
from mahjongsite.urls import urlpatterns as site_patterns
from players.access import KEY_COOKIE
from tests.games.support import game_of, play
from tests.games.table.support import Phone

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

PHOTO = {"content_type": "image/jpeg"}

may_finish = threading.Event()


def run(coroutine):
    """In another thread, since a browser test may have left Playwright's loop running in this."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


@csrf_exempt
def echo(request, name):
    seen = [name, request.body.decode(), request.headers.get("X-Forwarded-For")]
    response = HttpResponse(json.dumps(seen))
    response.set_cookie("one", "1")
    response.set_cookie("two", "2")
    return response


def rows(request):
    def content():
        yield translation.get_language()
        assert may_finish.wait(30)
        yield str(1 // int(request.GET["by"]))

    return StreamingHttpResponse(content())


def slow(request):
    assert may_finish.wait(30)
    return HttpResponse()


urlpatterns = [
    path("api/echo/<name>/", echo),
    path("api/rows/", rows),
    path("api/slow/", slow),
    *site_patterns,
]


class Protocol:
    """Granian's side of one request. A number among the chunks is a pause."""

    def __init__(self, chunks):
        self.chunks = chunks

    async def __aiter__(self):
        for chunk in self.chunks:
            if isinstance(chunk, bytes):
                yield chunk
            else:
                await asyncio.sleep(chunk)

    def response_bytes(self, status, headers, content):
        self.status, self.headers, self.content = status, headers, content

    def response_file(self, status, headers, file):
        self.response_bytes(status, headers, Path(file).read_bytes())


@pytest.fixture
def send():
    gateway = Gateway(WSGIHandler(), "127.0.0.1", 8000)

    async def send(target, *chunks, **headers):
        path, _, query = target.partition("?")
        named = {name.replace("_", "-", 2): str(value) for name, value in headers.items()}
        scope = SimpleNamespace(
            method="PUT" if chunks else "GET",
            path=path,
            query_string=query,
            http_version="1.1",
            client="127.0.0.1:5000",
            headers={"host": "testserver", **named},
        )
        await gateway(scope, protocol := Protocol(chunks))
        return protocol

    yield send
    gateway.__rsgi_del__(None)


def test_a_whole_request_reaches_its_view(send):
    request = send("/api/echo/東/", b"value=8", 0.01, b"8", content_length=8, x_forwarded_for="a")
    answer = run(request)
    assert json.loads(answer.content) == ["東", "value=88", "a"]
    assert [name for name, _ in answer.headers].count("Set-Cookie") == 2


def test_a_photograph_is_never_written_to_disk(send, monkeypatch):
    monkeypatch.delattr(bodies, "SpooledTemporaryFile")
    answer = run(send("/api/echo/a/", b"a" * 500_000, content_length=500_000, **PHOTO))
    assert len(json.loads(answer.content)[1]) == 500_000


def test_an_empty_body_needs_no_length(send):
    assert run(send("/api/echo/a/", b"", transfer_encoding="chunked")).status == 200


@pytest.mark.parametrize(
    ("chunks", "headers", "status", "code"),
    [
        pytest.param([b"value=8"], {"content_length": 8}, 408, "incomplete", id="cut"),
        pytest.param([b"value=8", 9, b"8"], {"content_length": 8}, 408, "incomplete", id="silent"),
        pytest.param([b"a", 0.02] * 50, {"content_length": 50}, 408, "incomplete", id="trickle"),
        ([b"a"], {"transfer_encoding": "chunked"}, 411, "length-required"),
        ([9, b"a"], {"transfer_encoding": "chunked"}, 411, "length-required"),
        ([b"a"], {"content_length": bodies.MAX_BODY_BYTES + 1}, 413, "too-large"),
        ([b"a" * 200_000], {"content_length": 200_000}, 503, "busy"),
        ([b"a"], {"content_length": 2**21 + 1, **PHOTO}, 413, "picture-too-large"),
        ([b"a" * 90_000], {"content_length": 90_000, **PHOTO}, 503, "busy"),
    ],
)
def test_any_other_is_refused(send, monkeypatch, chunks, headers, status, code):
    monkeypatch.setattr(bodies, "SILENCE_SECONDS", 0.05)
    monkeypatch.setattr(bodies, "MAX_BYTES_ARRIVING", 100_000)
    monkeypatch.setattr(bodies, "MAX_PHOTO_BYTES_ARRIVING", 80_000)
    answer = run(send("/api/echo/a/", *chunks, **headers))
    assert (answer.status, json.loads(answer.content)["error"]["code"]) == (status, code)
    large = send("/api/echo/a/", b"a" * 99_000, content_length=99_000)
    assert run(large).status == 200  # What the refused one had sent no longer counts.


def test_a_quiet_poll_waits_for_no_page(send):
    game = game_of()
    poll, cookie = Phone(game).news_url, f"{KEY_COOKIE}={game.key}"

    async def visit():
        may_finish.clear()
        pages = [asyncio.create_task(send("/api/slow/")) for _ in range(PAGE_THREADS)]
        await asyncio.sleep(0)
        quiet = await send(poll)
        may_finish.set()
        return [quiet, *await asyncio.gather(*pages)]

    assert [answer.status for answer in run(visit())] == [204] + [200] * PAGE_THREADS
    play(game, {"outcome": "draw"})
    assert run(send(poll, cookie=cookie)).status == 200
    assert run(send(poll)).status == 404


def test_a_poll_never_gets_what_was_read_before_it_came(send, monkeypatch):
    poll, turns, has_begun = Phone(game_of()).news_url, [], threading.Event()

    def check(polls):
        turns.append(len(polls))
        has_begun.set()
        assert may_finish.wait(30)
        return [len(turns) == 1] * len(polls)

    async def visit():
        may_finish.clear()
        first = asyncio.create_task(send(poll))
        await asyncio.to_thread(has_begun.wait, 30)
        later = [asyncio.create_task(send(poll.replace("seen=", "seen=x"))) for _ in range(4)]
        await asyncio.sleep(0)
        later.pop().cancel()  # A phone that has left holds up no other.
        may_finish.set()
        return await asyncio.gather(first, *later)

    monkeypatch.setattr("mahjongsite.serving.poll_checker.are_quiet", check)
    assert [answer.status for answer in run(visit())] == [204, 404, 404, 404]
    assert turns == [1, 4]


def test_a_poll_whose_check_fails_is_left_to_django(send, monkeypatch):
    monkeypatch.setattr("mahjongsite.serving.poll_checker.are_quiet", lambda polls: 1 / 0)
    assert run(send(Phone(game_of()).news_url)).status == 204


@pytest.mark.skipif(not hasattr(os, "fork"), reason="There is one worker.")
def test_a_worker_takes_up_the_key_that_another_has_restored(send, settings, tmp_path):
    settings.SECRET_KEY, settings.SECRET_KEY_FILE = "before " * 8, tmp_path / "secret-key"
    settings.SECRET_KEY_FILE.write_text(restored := "restored" * 8)
    run(send("/api/echo/a/"))
    assert restored != settings.SECRET_KEY
    if not (other_worker := os.fork()):
        try:
            restores.announce()
        finally:
            os._exit(0)
    os.waitpid(other_worker, 0)
    run(send("/api/echo/a/"))
    assert restored == settings.SECRET_KEY


def test_the_queue_of_downloads_has_an_end(send, monkeypatch):
    monkeypatch.setattr("mahjongsite.serving.gateway.MAX_DOWNLOADS_WAITING", 1)

    async def visit():
        may_finish.clear()
        answers = asyncio.as_completed([send("/api/rows/?by=1") for _ in range(2)])
        refused = await next(answers)
        may_finish.set()
        return [refused, await next(answers), await send("/api/rows/?by=1")]

    assert [answer.status for answer in run(visit())] == [503, 200, 200]


def test_downloads_hold_up_no_page_and_are_whole_or_an_error(send):
    async def visit():
        may_finish.clear()
        targets = ["/api/rows/?by=1"] * PAGE_THREADS + ["/api/rows/?by=0"]
        downloads = asyncio.gather(*(send(one, accept_language="nl") for one in targets))
        await asyncio.sleep(0)
        assert (await send("/api/echo/a/")).status == 200
        assert not downloads.done()
        may_finish.set()
        return await downloads

    *whole, failed = run(visit())
    assert {answer.content for answer in whole} == {b"nl1"}
    assert ("Content-Length", "3") in whole[0].headers
    assert failed.status == 500
