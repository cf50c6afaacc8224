from django.apps import apps

from mahjongsite.moving.tables import AS_RULES, LEFT_BEHIND, TABLES
from players.models import Club
from rules.models import ProfileSnapshot, RulesetVersion


def club_models():
    """Those from which foreign keys lead to a club."""
    models, found = apps.get_models(include_auto_created=True), {Club}
    while (
        more := {m for m in models if any(f.related_model in found for f in m._meta.fields)} - found
    ):
        found |= more
    return found - {Club}


def test_every_model_of_a_club_travels_or_has_a_reason_not_to():
    named = {*(table.label for table in TABLES), *AS_RULES, *LEFT_BEHIND}
    forgotten = [m for m in club_models() if named.isdisjoint([m._meta.label, m._meta.app_label])]
    assert forgotten == [], "Add it to mahjongsite/moving/tables.py."


def test_each_table_comes_after_those_that_it_refers_to():
    known = {None, ProfileSnapshot, RulesetVersion}
    for table in TABLES:
        known.add(table.model)
        assert {field.related_model for field in table.fields} <= known, table.name
        has_club = any(field.related_model is Club for field in table.model._meta.fields)
        assert has_club == (table.club == "club"), table.name
