"""What is logged, and what never is."""

import logging
import re
import time

from django.http import HttpRequest, HttpResponse

from config.hosts import Handler

# A link's secret is a long random part of its path. Going by shape covers links yet to be added.
_SECRET = re.compile(r"(/|%2[Ff])(?=[\w-]*[A-Z0-9])[\w-]{20,}+(?!\.py)", re.ASCII)

logger = logging.getLogger("wardrum.requests")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, as any library or traceback may quote a path."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1[secret]", super().format(record))


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        logger.info(
            "%s %s %r %d %.0f ms",
            request.META.get("REMOTE_ADDR"),
            request.method,
            request.path,
            response.status_code,
            (time.monotonic() - started) * 1000,
        )
        return response

    return middleware
