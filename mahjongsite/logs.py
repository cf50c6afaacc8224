import logging


class RouteInsteadOfPath(logging.Filter):
    """Logs a failed request as `/join/<token>/`, since the path itself may let its reader in."""

    def filter(self, record: logging.LogRecord) -> bool:
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        if match:
            record.msg, record.args = "A request failed at /%s", (match.route,)
        return True
