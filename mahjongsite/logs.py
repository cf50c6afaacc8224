import logging


class RouteInsteadOfPath(logging.Filter):
    """Logs a failed request as `/join/<token>/`, since the path itself may let its reader in."""

    def filter(self, record: logging.LogRecord) -> bool:
        if request := getattr(record, "request", None):
            route = request.resolver_match.route if request.resolver_match else "..."
            record.msg, record.args = "A request failed at /%s", (route,)
        return True
