from tests.permissions.table import EVERYONE, Row

ROWS = [
    Row("home", GET=EVERYONE),
    Row("health/", path="/health/", GET=EVERYONE),
    Row("set_language", POST=EVERYONE, data={"language": "nl"}),
    Row("api-schema", GET=EVERYONE),
    Row("api-docs", GET=EVERYONE),
    Row("^api/", path="/api/v1/no-such-route/"),
]
