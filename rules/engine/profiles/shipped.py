"""The profiles that come with the product, read from their files. A site has its database."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import located, unknown
from ..words import _
from .documents import RulesetDocument
from .profile import Profile

_ROOT = Path(__file__).resolve().parents[3]
_INSTALLED = _ROOT / "mahjongsite" / "fixtures"
FIXTURES = _INSTALLED if _INSTALLED.is_dir() else _ROOT / "fixtures"


@cache
def _files() -> dict[str, Path]:
    """By `slug@version`, oldest version first. The files are called `SLUG.VERSION.toml`."""
    found = {}
    for path in (FIXTURES / "profiles").glob("*.toml"):
        slug, version = path.stem.split(".")
        found[slug, int(version)] = path
    return {f"{slug}@{version}": path for (slug, version), path in sorted(found.items())}


def shipped_names() -> list[str]:
    """Every version of every profile, as `slug@version`."""
    return list(_files())


def _full_name(name: str) -> str:
    newest = {full.partition("@")[0]: full for full in _files()}
    if name not in newest and name not in _files():
        raise unknown("unknown-profile", _("profile"), name, newest, "profile")
    return newest.get(name, name)


def shipped_document(name: str) -> RulesetDocument:
    return _read(_full_name(name))


def shipped_profile(name: str) -> Profile:
    return _resolve(_full_name(name))


@cache
def _read(name: str) -> RulesetDocument:
    with located(name):
        return RulesetDocument.parse(_expanded(tomllib.loads(_text(_files()[name]))))


@cache
def _resolve(name: str) -> Profile:
    document = _read(name)
    with located(name):
        return document.resolve(shipped_profile)


def _expanded(data: Any) -> Any:
    """`{include = "cards/practice.json"}` stands for the content of that file.

    TOML has no null, so `{null = true}` stands for that.
    """
    if isinstance(data, list):
        return [_expanded(item) for item in data]
    if not isinstance(data, dict):
        return data
    if data == {"null": True}:
        return None
    if data.keys() == {"include"}:
        return json.loads(_text(FIXTURES / data["include"]))
    return {key: _expanded(value) for key, value in data.items()}


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
