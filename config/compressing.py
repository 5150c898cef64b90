from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# Three packets. Most patches fit, and would arrive no sooner for the time spent on them.
SMALL_ENOUGH = 4_200


class CompressText(GZipMiddleware):
    """Only pages: an event stream is written after Django has gone, and a backup is a zip."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_page = response.get("Content-Type", "").startswith("text/html")
        is_small = isinstance(response, HttpResponse) and len(response.content) <= SMALL_ENOUGH
        return super().process_response(request, response) if is_page and not is_small else response
