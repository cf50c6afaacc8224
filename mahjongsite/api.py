"""What every API route shares: how JSON is read, and the one form that errors take."""

from collections.abc import Iterator, Mapping
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework import exceptions
from rest_framework.parsers import BaseParser
from rest_framework.response import Response
from rest_framework.settings import api_settings

from players.errors import Refused
from rules.engine import RuleError, read_json


class JsonParser(BaseParser):
    """Reads a body as the command line reads a line, with the same limits and errors."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        # One byte over the limit is enough to be refused.
        return read_json(stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))


def error_body(code: str, message: str, field: str | None = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message} | ({"field": field} if field else {})}


def handle_exception(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """Answers every refusal. Anything else is a fault, and goes on to Django to be logged."""
    match error:
        case RuleError():
            return Response(error.to_json(), status=400)
        case Refused():
            body = error_body(error.code, error.message, error.field)
            return Response(body, status=error.status, headers=_headers(error))
        case exceptions.APIException():
            return Response(_describe(error), status=error.status_code, headers=_headers(error))
        case Http404():  # Its own message would name a model.
            return handle_exception(exceptions.NotFound(), context)
        case PermissionDenied():
            return handle_exception(exceptions.PermissionDenied(), context)
    return None


def _describe(error: exceptions.APIException) -> dict[str, Any]:
    problems = list(_problems(error.detail))
    message = " ".join(f"{field}: {text}" if field else text for field, text in problems)
    if isinstance(error, exceptions.ValidationError):
        return error_body("invalid", message, problems[0][0] if problems else None)
    code = getattr(error.detail, "code", None) or error.default_code
    return error_body(code.replace("_", "-"), message)


def _problems(detail: object, path: tuple[object, ...] = ()) -> Iterator[tuple[str, str]]:
    """Flattens nested errors to pairs such as ("players.2", "This field may not be blank.")."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            whole = key == api_settings.NON_FIELD_ERRORS_KEY
            yield from _problems(inner, path if whole else (*path, key))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _problems(inner, path if isinstance(inner, str) else (*path, index))
    else:
        yield ".".join(map(str, path)), str(detail)


def _headers(error: Exception) -> dict[str, str]:
    headers = {
        "Retry-After": getattr(error, "retry_after", None) or getattr(error, "wait", None),
        "WWW-Authenticate": getattr(error, "auth_header", None),
    }
    return {name: str(value) for name, value in headers.items() if value}
