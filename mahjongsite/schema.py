"""The OpenAPI schema, which has one version and follows the browser's language."""

from typing import Any

from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.request import Request
from rest_framework.response import Response


class SchemaView(SpectacularJSONAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The library would put any `version` in a header, and keep a catalogue for any `lang`."""
        generator: Any = self.generator_class()
        return Response(generator.get_schema(request=request, public=True))
