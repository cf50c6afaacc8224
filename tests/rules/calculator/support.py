from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from players.access import HOST
from rules.services.club_rules import create_ruleset, freeze_draft


def text_of(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text.replace("><", "> <"))).split())


def queries_for(client, *request):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(*request).status_code == 200
    return len(queries)


def house_rules(club, base, name="Thursday", **overrides):
    ruleset = create_ruleset(actor=HOST, club=club, name=name, base=base, overrides=overrides)
    return freeze_draft(actor=HOST, ruleset=ruleset, revision=ruleset.revision)


def many_bonuses(count):
    """Rules to add to a Riichi profile."""
    return [
        {"id": f"house-{n}", "name": f"Bonus {n}", "predicate": "all-simples", "closed": 1}
        for n in range(count)
    ]
