from tests.permissions.table import EVERYONE, MEMBERS, ORGANISERS, Row


def reading(route, **options):
    return Row(route, GET=MEMBERS, when_public={"GET": EVERYONE}, **options)


READ = ("standings", "records", "player", "games", "rivals")

ROWS = [
    *(reading(f"{app}:{name}") for app in ("stats", "stats-api") for name in READ),
    *(
        reading(f"stats:{name}_sheet", args={"kind": lambda world: "csv"})
        for name in ("standings", "games", "player")
    ),
    Row("stats:rebuild", GET=ORGANISERS, POST=ORGANISERS),
]
