"""Pages of a list, for templates. Show their links with `parts/pagination.html`."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 50


def page_of(
    request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], size: int = PAGE_SIZE
) -> Page[Any]:
    """The page that `?page=` asks for, or the nearest that there is."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
