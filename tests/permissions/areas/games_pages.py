from tests.games.support import NAMES
from tests.permissions.table import EVERYONE, MEMBERS, Row

NEW_GAME = {"rules": "riichi-ema"} | {f"player{n}": name for n, name in enumerate(NAMES)}

ROWS = [
    Row("games:new", GET=EVERYONE, POST=EVERYONE, data=NEW_GAME, case="quick"),
    Row(
        "games:new", GET=MEMBERS, POST=MEMBERS, data=NEW_GAME, query={"club": "walked"}, case="club"
    ),
]
