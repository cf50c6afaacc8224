from players.access import HOST
from rules.engine import score
from rules.lookup import finder
from rules.models.classical import ClassicalBinding
from tests.rules.support import draft_of, published

# 28 points, with a double for the dragons and one for a clean hand.
HAND = {"hand": "456p44z [222p] [777z] [888p]", "winning_tile": "4p"}


def value_under(version):
    return score({"profile": version.public_name, **HAND}, finder(HOST)).score.value


def test_editing_the_table_changes_the_game(load_profile):
    shipped = load_profile("bmja")

    draft = draft_of(shipped)
    rows = ClassicalBinding.objects.filter(version=draft)
    rows.filter(rule_id="dragon-set").update(action="stop")
    stopped = published(draft)

    draft = draft_of(stopped)
    rows = ClassicalBinding.objects.filter(version=draft)
    dragons, clean = rows.get(rule_id="dragon-set"), rows.get(rule_id="half-flush")
    dragons.position, clean.position = clean.position, dragons.position
    dragons.save()
    clean.save()
    reordered = published(draft)

    assert [value_under(version) for version in (shipped, stopped, reordered)] == [112, 56, 112]
