"""API lists, as `{"results": […], "next": URL or null}`."""

from collections.abc import Callable, Sequence
from typing import Any

from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from players.paging import PAGE_SIZE

PAGE_PARAMETER = OpenApiParameter("page", int, description="Follow `next` instead of counting.")


class Pagination(PageNumberPagination):
    page_size = PAGE_SIZE

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": link}
        return {"type": "object", "required": list(properties), "properties": properties}


def paged_response(
    request: Request,
    rows: Any,  # A queryset or a list.
    serializer: type[serializers.BaseSerializer[Any]],
    *,
    prepare: Callable[[Any], Sequence[object]] = list,
    **context: object,
) -> Response:
    """`prepare` turns the rows of the one page into what the serializer takes."""
    pagination = Pagination()
    page = prepare(pagination.paginate_queryset(rows, request))
    data = serializer(page, many=True, context={"request": request, **context}).data
    return pagination.get_paginated_response(data)


def page_schema(serializer: type[serializers.BaseSerializer[Any]]) -> serializers.Serializer[Any]:
    """What `paged_response` answers, for `extend_schema(responses=…)`."""
    return inline_serializer(
        serializer.__name__.removesuffix("Serializer") + "Page",
        {"results": serializer(many=True), "next": serializers.URLField(allow_null=True)},
    )
