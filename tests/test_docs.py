"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import pytest

from players.access import HOST
from rules import engine
from rules.lookup import finder
from rules.management.lines import answer_line
from tests.support import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


def links_of(page):
    found = re.findall(r'\]\(([^)#:]+)[)#]|src="([^"]+)"', page.read_text(encoding="utf-8"))
    return [(page.parent / (link or picture)).resolve() for link, picture in found]


def test_the_python_example():
    assert doctest.testfile(str(README), module_relative=False, encoding="utf-8") == (0, 3)


def test_the_command_line_example(load_profile):
    load_profile("mcr")
    request, shown = re.search(r"echo '(.+)' .+\n(.+)\.\.\.", README.read_text("utf-8")).groups()
    answer, _is_result = answer_line(request.encode(), engine.score, finder(HOST))
    assert answer.decode().startswith(shown)


def test_each_make_command_is_a_target():
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert {"run", "test"} <= set(re.findall(r"[`\n]make (\w+)", text)) <= set(targets)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_each_page_is_linked(page):
    assert [link for link in links_of(page) if not link.exists()] == []
    assert page == README or any(page in links_of(other) for other in PAGES)
