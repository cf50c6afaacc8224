import os
import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.support import cannot_run

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "locale": "en-GB"}
# Browsers count localhost as secure. Under this name the same server is plain HTTP, as in a hall.
HALL_HOST = "hall.test"
# The shell is Chromium without its windows, and a quarter quicker.
BROWSERS = (
    os.environ.get("TEST_CHROMIUM", ""),
    *("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
)


def find_chromium(playwright):
    paths = [*map(shutil.which, BROWSERS), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)


@pytest.fixture(scope="session")
def chromium(django_db_setup):
    # Playwright runs an event loop in this thread. Django takes that for async code, and keeps
    # separate connections for it, so each set is closed while it can still be reached.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        path = find_chromium(playwright) or cannot_run(
            "Browser tests need Chromium: install it, or name it in TEST_CHROMIUM."
        )
        browser = playwright.chromium.launch(
            executable_path=path,
            args=["--no-proxy-server", f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1"],
        )
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture
def new_phone(chromium, live_server, transactional_db):
    """Opens a page with cookies of its own, in which `goto` takes a path.

    A console error, script error or CSP violation lands in `page.problems`, and fails the test.
    Further keywords go to Playwright's `new_context`, such as `color_scheme` or `viewport`.
    """
    pages = []

    def open_page(*, user=None, secure=True, **options):
        url = live_server.url if secure else live_server.url.replace("localhost", HALL_HOST)
        context = chromium.new_context(**PHONE | {"base_url": url} | options)
        context.set_default_timeout(15_000)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": url}])
        page = context.new_page()
        page.problems = []
        page.on("console", lambda line: line.type == "error" and page.problems.append(line.text))
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [problem for page in pages for problem in page.problems] == []


@pytest.fixture
def page(new_phone):
    return new_phone()
