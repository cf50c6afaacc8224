import os
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from mahjongsite import environment
from tests.mahjongsite.processes import finish, start
from tests.support import ROOT


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def load(**variables):
        for name, value in ({"MAHJONG_DATA_DIR": tmp_path, "DATABASE_URL": ""} | variables).items():
            monkeypatch.setenv(name, str(value))
        return runpy.run_path(ROOT / "mahjongsite/settings.py")

    return load


def test_no_setting_gives_sqlite_and_plain_http_under_any_name(settings_with, tmp_path):
    found = settings_with()
    assert found["DATABASES"]["default"]["NAME"].parent == tmp_path
    assert found["DATABASES"]["default"]["OPTIONS"]["transaction_mode"] == "IMMEDIATE"
    assert found["ALLOWED_HOSTS"] == ["*"]
    for name in ("DEBUG", "SESSION_COOKIE_SECURE", "MAIL_ENABLED", "TRUSTED_PROXIES"):
        assert not found[name], name


def test_a_hosted_site(settings_with):
    found = settings_with(
        MAHJONG_SITE_URL="https://Mahjong.example.org/",
        DATABASE_URL="postgres://ann:s%40id@db:5433/club?sslmode=require",
        MAHJONG_EMAIL_URL="smtp+tls://ann:secret@mail.example.org:587",
    )
    database = found["DATABASES"]["default"]
    assert (database["PASSWORD"], database["PORT"], database["NAME"]) == ("s@id", 5433, "club")
    assert set(database["OPTIONS"]) == {"pool", "sslmode"}
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://mahjong.example.org"]
    assert "*" not in found["ALLOWED_HOSTS"]
    assert (found["EMAIL_HOST"], found["EMAIL_USE_TLS"]) == ("mail.example.org", True)
    assert found["DEFAULT_FROM_EMAIL"] == "mahjong@mahjong.example.org"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MAHJONG_DEBUG", "perhaps"),
        ("MAHJONG_SECRET_KEY", "hunter2"),
        ("MAHJONG_DATA_DIR", __file__),
        ("MAHJONG_SITE_URL", "club.example.net"),
        ("MAHJONG_SITE_URL", "https://example.org/mahjong"),
        ("MAHJONG_SITE_URL", "https://[oops"),
        ("MAHJONG_TRUSTED_PROXIES", "-1"),
        ("MAHJONG_TIME_ZONE", "Europe"),
        ("MAHJONG_TIME_ZONE", "../Mars"),
        ("MAHJONG_LOG_LEVEL", "loud"),
        ("MAHJONG_EMAIL_URL", "imap://ann:hunter2@mail"),
        ("MAHJONG_EMAIL_URL", "smtp://ann:hunter2@mail"),  # Without the site's address.
        ("DATABASE_URL", "mysql://ann:hunter2@db/club"),
        ("DATABASE_URL", "postgres://ann:hunter2@db"),
        ("DATABASE_URL", "postgres://ann:hunter2@db:port/club"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_shows_no_password(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        settings_with(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_those_who_start_together_agree_on_one_private_key(tmp_path):
    file = tmp_path / "key"
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(lambda _: environment.secret_key("UNSET", file), range(32)))
    assert keys == {file.read_text()}
    assert list(tmp_path.iterdir()) == [file]
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0


def test_an_emptied_key_file_is_refused(settings_with, tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="damaged"):
        settings_with()


def test_the_command_refuses_a_bad_setting_in_one_line(tmp_path):
    status, output = finish(start("setup", data_dir=tmp_path, MAHJONG_DEBUG="perhaps"))
    assert status == 1
    assert output.startswith("Mahjongsite cannot start. MAHJONG_DEBUG must be")


@pytest.mark.postgresql
@pytest.mark.both_databases
def test_a_hosted_site_passes_every_deployment_check(tmp_path):
    hosted = {
        "MAHJONG_SITE_URL": "https://example.org",
        "MAHJONG_EMAIL_URL": "consolemail://",
        "DATABASE_URL": os.environ.get("TEST_DATABASE_URL", ""),
    }
    check = ("check", "--deploy", "--fail-level=WARNING")
    status, output = finish(start(*check, data_dir=tmp_path, **hosted))
    assert status == 0, output
