import pytest

from games.access import find_game
from games.latest import read_latest
from games.models import Game
from tests.games.support import game_of, play

pytestmark = pytest.mark.both_databases


def values_of(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@pytest.mark.django_db
def test_written_out_queries_give_what_the_orm_gives(club):
    game = game_of(club=club)
    play(game, *[{"outcome": "draw"}] * 3)
    found, loaded = find_game(game.public_id), Game.objects.get(pk=game.pk)
    read_latest(found)  # The next reading resumes from this one.
    log = read_latest(found)
    rows = [found, found.club, found.snapshot, *log.entries, *log.participants]
    same = [loaded, loaded.club, loaded.snapshot, loaded.entries.last(), *loaded.participants.all()]
    assert repr([*map(values_of, rows)]) == repr([*map(values_of, same)])
