from io import StringIO

from django.core.management import call_command


def test_the_schema_is_served(client, db):
    info = client.get("/api/v1/schema/", {"version": "a\r\nb", "lang": "\0"}).json()["info"]
    assert (info["title"], info["version"]) == ("Mahjongsite", "1")


def test_the_schema_is_valid_and_describes_every_route(db):
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=StringIO())
