"""Between granian's RSGI interface and Django. Threads work, and never wait for a client.

A request gets a thread once all of it has arrived, and gives it back before the answer is sent.
A streamed response is a download. It is written to a file by a thread of its own, so that
downloads queue behind each other and not in front of the tables.
"""

from __future__ import annotations

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, TYPE_CHECKING, Any, NamedTuple, cast

from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import close_old_connections
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import translation
from django.utils.log import request_logger
from django.utils.translation import gettext_lazy as _

from games.polls import QUIET_HEADERS, poll_of
from mahjongsite import errors
from mahjongsite.backups.notices import restores
from mahjongsite.languages import language_of
from mahjongsite.serving.bodies import BodyReader, EarlyRefusal, require_empty
from mahjongsite.serving.poll_checker import PollChecker
from players.errors import Refused

if TYPE_CHECKING:
    from granian._granian import RSGIHTTPProtocol
    from granian.rsgi import Scope

PAGE_THREADS = 4
MAX_DOWNLOADS_WAITING = 20
SMALL_FILE_BYTES = 2**20  # Static files, which should not queue behind a download.
KEEP_DOWNLOAD_SECONDS = 30  # Granian opens the file at once, and can go on reading a deleted one.

Environ = dict[str, Any]


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    content: bytes | Path


class Download(NamedTuple):
    response: StreamingHttpResponse
    language: str | None


class Gateway:
    def __init__(self, handler: WSGIHandler, address: str, port: int) -> None:
        self._handler, self._bodies = handler, BodyReader()
        self._photos = BodyReader(of_photos=True)
        self._pages = ThreadPoolExecutor(PAGE_THREADS, "page")
        self._polls = PollChecker()
        self._downloads = ThreadPoolExecutor(1, "download")
        self._downloads_waiting = 0
        self._files: set[Path] = set()  # Downloads that are still on the disk.
        self._server = {"SERVER_NAME": address, "SERVER_PORT": str(port), "SCRIPT_NAME": ""}

    async def __call__(self, scope: Scope, protocol: RSGIHTTPProtocol) -> None:
        poll = poll_of(scope.method, scope.path, scope.query_string)
        if poll and await self._polls.is_quiet(poll):
            protocol.response_bytes(204, list(QUIET_HEADERS.items()), b"")
            return
        loop, environ = asyncio.get_running_loop(), self._environ(scope)
        try:
            if "HTTP_TRANSFER_ENCODING" in environ:
                await require_empty(protocol)
            is_photo = environ.get("CONTENT_TYPE", "").startswith("image/")
            reader = self._photos if is_photo else self._bodies
            async with reader.whole(protocol, int(environ.get("CONTENT_LENGTH", 0))) as body:
                answer = await loop.run_in_executor(self._pages, self._answer, environ, body)
        except EarlyRefusal as fault:
            answer = await loop.run_in_executor(self._pages, _refuse, environ, fault)
        if isinstance(answer, Download):
            answer = await self._in_turn(environ, answer)
        status, headers, content = answer
        if isinstance(content, Path):
            protocol.response_file(status, headers, str(content))
            loop.call_later(KEEP_DOWNLOAD_SECONDS, self._remove, content)
        else:
            protocol.response_bytes(status, headers, content)

    async def _in_turn(self, environ: Environ, download: Download) -> Answer:
        run = asyncio.get_running_loop().run_in_executor
        if self._downloads_waiting >= MAX_DOWNLOADS_WAITING:
            await run(self._pages, download.response.close)
            message = _("The site is preparing many downloads. Try again in a moment.")
            return await run(self._pages, _refuse, environ, EarlyRefusal("busy", 503, message))
        self._downloads_waiting += 1
        try:
            return await run(self._downloads, self._save, environ, download)
        finally:
            self._downloads_waiting -= 1

    def __rsgi_del__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._polls.close()
        self._downloads.shutdown(wait=False, cancel_futures=True)
        for file in list(self._files):
            self._remove(file)

    def _environ(self, scope: Scope) -> Environ:
        environ: Environ = {
            **self._server,
            "REQUEST_METHOD": scope.method,
            "PATH_INFO": _as_latin_1(scope.path),
            "QUERY_STRING": _as_latin_1(scope.query_string),
            "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
            "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
            "wsgi.url_scheme": "http",
            "wsgi.input": BytesIO(),
            "wsgi.errors": sys.stderr,
        }
        for name, value in scope.headers.items():
            if "_" in name:  # It could pass for a header that only the proxy may set.
                continue
            key = name.upper().replace("-", "_")
            if key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
                environ[key] = value
            elif (key := f"HTTP_{key}") in environ:
                environ[key] += ("; " if key == "HTTP_COOKIE" else ",") + value
            else:
                environ[key] = value
        return environ

    def _answer(self, environ: Environ, body: IO[bytes]) -> Answer | Download:
        restores.catch_up()
        response = self._handler(environ | {"wsgi.input": body}, _start_response)
        is_small = int(response.get("Content-Length") or sys.maxsize) <= SMALL_FILE_BYTES
        if response.streaming and not is_small and _has_body(environ, response):
            close_old_connections()  # As closing the response would, had it stayed in this thread.
            return Download(cast(StreamingHttpResponse, response), translation.get_language())
        with closing(response):
            content = (
                b"".join(cast(HttpResponse, response)) if _has_body(environ, response) else b""
            )
        return Answer(response.status_code, _headers(response), content)

    def _save(self, environ: Environ, download: Download) -> Answer:
        """Whole before it is sent, so that a failure is an error page and not half a file."""
        response, file = download.response, None
        with translation.override(download.language), closing(response):
            try:
                with NamedTemporaryFile(prefix="mahjongsite-", delete=False) as stream:
                    self._files.add(file := Path(stream.name))
                    stream.writelines(response)
            except Exception:
                if file:
                    self._remove(file)
                request = WSGIRequest(environ)
                request_logger.exception("A download failed.", extra={"request": request})
                return _whole(errors.server_error(request))
        response["Content-Length"] = file.stat().st_size
        return Answer(response.status_code, _headers(response), file)

    def _remove(self, file: Path) -> None:
        self._files.discard(file)
        with suppress(OSError):
            file.unlink()


def _start_response(*_arguments: Any) -> Any:
    """Not needed: the status and the headers are read from the response itself."""


def _refuse(environ: Environ, fault: EarlyRefusal) -> Answer:
    request = WSGIRequest(environ)
    with translation.override(language_of(request)):
        refusal = Refused(fault.code, fault.message)
        refusal.status = fault.status
        response = errors.refusal_response(request, refusal)
    response["Connection"] = "close"
    return _whole(response)


def _whole(response: HttpResponse) -> Answer:
    return Answer(response.status_code, _headers(response), response.content)


def _has_body(environ: Environ, response: HttpResponseBase) -> bool:
    return environ["REQUEST_METHOD"] != "HEAD" and response.status_code != 304


def _headers(response: HttpResponseBase) -> list[tuple[str, str]]:
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    return [*response.items(), *cookies]


def _as_latin_1(text: str) -> str:
    """WSGI passes bytes as if they were Latin-1."""
    return text.encode().decode("latin-1")
