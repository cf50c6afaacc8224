from io import StringIO

from django.core.management import call_command


def test_the_schema_is_served(client, db):
    assert client.get("/api/v1/schema/").json()["info"]["title"] == "Mahjongsite"


def test_the_schema_is_valid_and_describes_every_route(db):
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=StringIO())
