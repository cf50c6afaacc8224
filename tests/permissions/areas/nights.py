from games.nights.services import draw_tables, mark_attendance, start_table
from players.access import HOST
from tests.permissions.table import EVERYONE, MEMBERS, Row
from tests.permissions.world import thing
from tests.rules.fixtures import stored_profile


@thing
def drawn_table(world):
    mark_attendance(actor=HOST, club=world.club, arrived=[f"Night owl {n}" for n in range(4)])
    draw = draw_tables(actor=HOST, club=world.club, version=stored_profile("riichi-ema"))
    return draw.tables.get()


def begin(world):
    start_table(actor=HOST, table=type(world.drawn_table).objects.get(pk=world.drawn_table.pk))


PUBLIC = {"GET": EVERYONE}
TABLE = {"table": "drawn_table"}
RULES = {"rules": "riichi-ema"}

ROWS = [
    Row("nights:night", GET=MEMBERS, POST=MEMBERS, when_public=PUBLIC, data=RULES),
    Row("nights:scores", GET=MEMBERS, when_public=PUBLIC),
    Row("nights:news", GET=MEMBERS, when_public=PUBLIC),
    Row("nights:table", GET=MEMBERS, POST=MEMBERS, args=TABLE, data=RULES),
    Row("nights:table", GET=MEMBERS, POST=MEMBERS, args=TABLE, prepare=begin, case="begun"),
    Row("nights:start", POST=MEMBERS, args=TABLE),
]
