from tests.permissions.table import EVERYONE, Row

ROWS = [Row("home", GET=EVERYONE)]
